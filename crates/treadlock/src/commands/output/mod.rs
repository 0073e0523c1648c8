//! What a run with no window writes.
