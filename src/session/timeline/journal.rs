//! The journal: a timeline's scenario and every branch's commands, without any simulated state.
//! It is far cheaper to write than a save, so autosave writes one after each edit.

use serde::{Deserialize, Serialize};

use super::Timeline;
use super::branch::Branch;
use super::futures::validate_and_pop_current_branch;
use super::seek::{Seek, SeekTarget, recreate_at_founding};
use crate::base::error::{Error, Result, require};
use crate::base::limits::check_tick_limit;
use crate::session::origin::get_model_version;
use crate::session::run::Run;
use crate::session::simulation::Simulation;

const JOURNAL_FORMAT: u32 = 1;

/// Read first, since the rest of a newer journal may not parse.
#[derive(Deserialize)]
struct JournalHeader {
    #[serde(rename = "journal")]
    format: u32,
    model: u16,
}

#[derive(Serialize, Deserialize)]
struct TimelineJournal<Scenario, Command> {
    #[serde(rename = "journal")]
    format: u32,
    model: u16,
    scenario: Scenario,
    /// The current branch is last.
    #[serde(rename = "courses")]
    branches: Vec<Branch<Command>>,
}

fn parse_journal<S: Simulation>(bytes: &[u8]) -> Result<TimelineJournal<S::Scenario, S::Command>> {
    let to_error =
        |error: serde_json::Error| Error::Damaged { subject: "journal", detail: error.to_string() };
    let JournalHeader { format, model } = serde_json::from_slice(bytes).map_err(to_error)?;
    require!(
        format <= JOURNAL_FORMAT && model <= get_model_version(S::KIND),
        NewerFormat: "the journal was written by a newer Orgot"
    );
    serde_json::from_slice(bytes).map_err(to_error)
}

impl<S: Simulation> Timeline<S> {
    /// Serialises the scenario and every future's commands, for [`Self::begin_restore`]. Returns
    /// `None` if the run began under another model, where only a save reproduces it.
    pub(crate) fn write_journal(&self) -> Option<Vec<u8>> {
        let origin = self.run.origin();
        origin.is_replayable().then(|| {
            let (scenario, branches) = (&*origin.scenario, self.export_branches());
            let journal =
                TimelineJournal { format: JOURNAL_FORMAT, model: origin.model, scenario, branches };
            serde_json::to_vec(&journal).expect("a journal is plain data")
        })
    }

    /// Opens a save, a later journal, or both, and begins a seek that [`Self::advance_seek`]
    /// completes. `tick` is how far the current future has run since the later one was written.
    /// If the journal has left the future of a save from an older model, which no replay can
    /// reproduce, the save opens as it is and lists the journal's future.
    pub(crate) fn begin_restore(
        save: Option<&[u8]>,
        journal: Option<&[u8]>,
        tick: u32,
    ) -> Result<Self> {
        check_tick_limit(S::KIND.ticks_noun(), 0, tick)?;
        let journal = journal.map(parse_journal::<S>).transpose()?;
        let mut timeline = match (save, &journal) {
            (Some(save), _) => Self::load(save)?,
            (None, Some(journal)) => Self::new(Run::create(journal.scenario.clone())?),
            (None, None) => return Err(Error::invalid_input("there is no save and no journal")),
        };
        if let Some(TimelineJournal { mut branches, .. }) = journal {
            let branch = validate_and_pop_current_branch(&mut branches)?;
            let position = timeline.run.position();
            let hash = timeline.branch.get_prefix_hash(position.command_count);
            let hash = hash.expect("the command log is a prefix of the branch");
            if position > branch.resume_position || !branch.contains_state(position, hash) {
                if !timeline.run.origin().is_replayable() {
                    timeline.add_as_other_future(branch);
                    return Ok(timeline);
                }
                timeline = Self::new(recreate_at_founding(&timeline.run)?);
            }
            (timeline.branch, timeline.other_branches) = (branch, branches);
        }
        let branch = &mut timeline.branch;
        if tick > branch.end_tick {
            branch.extend_to(tick);
        }
        let goal = if tick > branch.resume_position.tick {
            branch.get_position_at(tick)
        } else {
            branch.resume_position
        };
        if goal > timeline.run.position() {
            let target = SeekTarget::Tick(goal.tick);
            timeline.seek = Some(Seek::new(timeline.run.clone(), target, goal, None));
        }
        Ok(timeline)
    }
}
