//! Scripts on the planet: the library of compiled scripts, inheritance, and organisms' memory.

pub mod execution;
pub mod orders;
pub mod plants;
pub mod sensing;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::orgots::Orgots;
use super::plants::Plant;
use super::settings::{PlanetSetting, PlanetSettings};
use crate::base::energy::Energy;
use crate::base::limits::MAX_TOTAL_SCRIPT_BYTES;
use crate::base::random::RandomStream;
use crate::script::Script;
use crate::script::program::Program;
use crate::script::variables::Address;

/// Scripts that no organism carries are removed this often.
const CLEANUP_PERIOD_TICKS: u32 = 256;

/// The position of a script in a [`ScriptLibrary`], from 1. Cleanup renumbers the ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ScriptId(pub u32);

impl ScriptId {
    /// No script.
    pub(super) const NONE: Self = Self(0);
}

/// Each distinct script of a planet, compiled once.
#[derive(Clone, Default)]
pub(crate) struct ScriptLibrary {
    scripts: Vec<Arc<Script>>,
    ids_by_digest: BTreeMap<u128, ScriptId>,
    /// The total length of the scripts' texts.
    pub(super) text_bytes: usize,
}

impl ScriptLibrary {
    /// The scripts in order of id.
    pub(crate) fn as_slice(&self) -> &[Arc<Script>] {
        &self.scripts
    }

    /// The script with `id`; `None` for [`ScriptId::NONE`].
    #[inline]
    pub(crate) fn get(&self, id: ScriptId) -> Option<&Arc<Script>> {
        self.scripts.get((id.0 as usize).wrapping_sub(1))
    }

    /// The compiled form of [`Self::get`].
    #[inline]
    fn get_program(&self, id: ScriptId) -> Option<&Program> {
        self.get(id).map(|script| &script.program)
    }

    /// Whether script `id` exists and orders divisions, which turns off breeding by the genes.
    #[inline]
    pub(super) fn controls_breeding(&self, id: ScriptId) -> bool {
        self.get_program(id).is_some_and(|program| program.controls_breeding)
    }

    /// The id of `script`. Adds it if it is new, copying the library if that is shared.
    pub(super) fn intern(self: &mut Arc<Self>, script: Option<&Arc<Script>>) -> ScriptId {
        let Some(script) = script else { return ScriptId::NONE };
        self.ids_by_digest.get(&script.digest).copied().unwrap_or_else(|| {
            let library = Arc::make_mut(self);
            library.scripts.push(script.clone());
            let id = ScriptId(library.scripts.len() as u32);
            library.ids_by_digest.insert(script.digest, id);
            library.text_bytes += script.text().len();
            id
        })
    }

    /// The script of a child whose mother has script `id`: the same, or a mutant with probability
    /// `rate` times the mutation setting. Nothing mutates while the library is at its size limit.
    #[inline]
    pub(super) fn inherit_script(
        self: &mut Arc<Self>,
        id: ScriptId,
        rate: f64,
        settings: &PlanetSettings,
        random: &mut RandomStream,
    ) -> ScriptId {
        let should_mutate = |_: &_| {
            self.text_bytes < MAX_TOTAL_SCRIPT_BYTES
                && random.bernoulli_f64(rate * settings.get(PlanetSetting::Mutation))
        };
        let mutant =
            self.get(id).filter(should_mutate).and_then(|script| script.create_mutant(random));
        mutant.map_or(id, |mutant| self.intern(Some(&mutant)))
    }
}

/// What an organism keeps from one run of its script to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ScriptMemory {
    /// Anticlockwise from east, in the scripts' angle units.
    pub(super) aim: i16,
    /// 1 plus the value of `.nrg` at the last run; 0 before the first.
    pub(super) previous_energy: i16,
    /// The mass that an orgot has yet to regrow after a division.
    pub(super) mass_deficit: Energy,
    /// The memory cells that are not 0.
    pub(super) cells: Vec<(Address, i16)>,
}

/// Periodically rebuilds the library from the scripts that organisms and seeds still carry, and
/// renumbers their script ids.
pub(super) fn remove_unused_scripts_if_due(
    tick: u32,
    scripts: &mut Arc<ScriptLibrary>,
    plants: &mut [Plant],
    orgots: &mut Orgots,
) {
    if !tick.is_multiple_of(CLEANUP_PERIOD_TICKS) || scripts.as_slice().is_empty() {
        return;
    }
    let old_library = std::mem::take(scripts);
    let mut new_ids = vec![None; old_library.as_slice().len() + 1];
    let plant_ids = plants.iter_mut().map(|plant| plant.genome.script_mut());
    let seed_ids =
        orgots.histories.iter_mut().map(|history| history.carried_seed.genome.script_mut());
    let orgot_ids = orgots.genomes.iter_mut().map(|genome| genome.script_mut());
    for id in plant_ids.chain(seed_ids).chain(orgot_ids).filter(|id| **id != ScriptId::NONE) {
        *id = *new_ids[id.0 as usize].get_or_insert_with(|| scripts.intern(old_library.get(*id)));
    }
    for (body, genome) in orgots.bodies.iter_mut().zip(orgots.genomes.iter()) {
        body.script = genome.script();
    }
}
