//! Results in; SVG, hover targets, a data table and a description out.
