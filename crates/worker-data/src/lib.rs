//! The web worker that reads users' files and fits models.
