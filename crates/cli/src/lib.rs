//! Han et al. (2022) on property induction, running: the site, its relay and a command line.
