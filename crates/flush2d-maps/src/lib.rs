//! Loads maps as terrain and static bodies.
