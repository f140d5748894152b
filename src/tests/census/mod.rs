//! The census' views, charts and history.

mod charts;
mod energy;
mod extinction;
mod genes;
mod history;
mod populations;
mod reference_run;
mod turnover;
