//! Network play. Internal to Treadlock.
