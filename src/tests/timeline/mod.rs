//! Rewinding, futures, checkpoints and journals.

mod command_log;
mod journal;
mod rewind;
