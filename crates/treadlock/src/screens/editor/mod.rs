//! The stage editor.
