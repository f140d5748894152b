//! Decodes the orders that a script leaves in its memory cells.

use crate::base::energy::Energy;
use crate::base::grid::Side;
use crate::script::check::is_bite;
use crate::script::machine::{FULL_TURN, MAX_STORED_VALUE};
use crate::script::memory::Memory;
use crate::script::variables::at;

/// An order to divide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DivisionOrder {
    /// The percentage of the parent's mass and energy store that the child gets.
    percent: i32,
    /// Multiplies the probability that the child's script mutates.
    pub(crate) mutability: f64,
    /// Whether the division needs an adjacent partner.
    pub(crate) is_sexual: bool,
}

impl DivisionOrder {
    /// The child's part of `total`.
    pub(crate) fn compute_child_portion(self, total: Energy) -> Energy {
        (i64::from(total) * i64::from(self.percent) / 100) as Energy
    }
}

/// The orders from one run of a script.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ScriptOrders {
    /// The aim after the run, whether or not it changed.
    pub(crate) aim: i16,
    /// Whether the script ordered a turn or stored an aim.
    pub(crate) has_turn: bool,
    /// The component of the ordered step along the heading.
    pub(crate) forward: i32,
    /// The component of the ordered step to the right of the heading.
    pub(crate) right: i32,
    pub(crate) has_bite: bool,
    pub(crate) has_drink: bool,
    pub(crate) has_mating: bool,
    pub(crate) division: Option<DivisionOrder>,
    /// The new number of chloroplasts, if the script stored one or ordered a change.
    pub(crate) chloroplasts: Option<i16>,
}

impl ScriptOrders {
    /// Whether the script ordered a step.
    pub(crate) fn has_step(&self) -> bool {
        self.forward != 0 || self.right != 0
    }

    /// Whether the orders replace the master plan in this tick.
    pub(crate) fn has_action(&self) -> bool {
        self.has_turn
            || self.has_step()
            || self.has_bite
            || self.has_drink
            || self.has_mating
            || self.division.is_some()
    }

    /// Decodes `cells` after a run. `aim` and `get_chloroplasts` give the values from before it.
    #[inline(always)]
    pub(super) fn from_cells(
        cells: &Memory,
        aim: i16,
        get_chloroplasts: impl FnOnce() -> i32,
    ) -> Self {
        let read_cell = |address| i32::from(cells.get(address));
        let (stored_aim, turn) =
            (cells.get_if_dirty(at::SET_AIM), read_cell(at::TURN_LEFT) - read_cell(at::TURN_RIGHT));
        let aim = stored_aim.map_or(i32::from(aim) + turn, i32::from);
        let division_kinds = [
            (at::DIVIDE, 1.0, false),
            (at::DIVIDE_MUTABLY, 10.0, false),
            (at::DIVIDE_SEXUALLY, 1.0, true),
        ];
        let read_division = |(address, mutability, is_sexual)| {
            (read_cell(address) % 100 > 0).then(|| DivisionOrder {
                percent: read_cell(address) % 100,
                mutability,
                is_sexual,
            })
        };
        let may_divide =
            division_kinds.iter().fold(0, |bits, &(address, ..)| bits | read_cell(address)) != 0;
        let stored_chloroplasts = cells.get_if_dirty(at::CHLOROPLASTS);
        let chloroplast_change =
            read_cell(at::ADD_CHLOROPLASTS).max(0) - read_cell(at::REMOVE_CHLOROPLASTS).max(0);
        Self {
            // Unsigned division is faster. 64 turns exceed the most that two cells can subtract.
            aim: ((aim + 64 * FULL_TURN) as u32 % FULL_TURN as u32) as i16,
            has_turn: stored_aim.is_some() || turn != 0,
            forward: read_cell(at::UP) - read_cell(at::DOWN),
            right: read_cell(at::RIGHT) - read_cell(at::LEFT),
            has_bite: is_bite(cells.get(at::SHOOT)),
            has_drink: read_cell(at::DRINK) > 0,
            has_mating: read_cell(at::MATE) > 0,
            division: may_divide
                .then(|| division_kinds.into_iter().find_map(read_division))
                .flatten(),
            chloroplasts: (stored_chloroplasts.is_some() || chloroplast_change != 0).then(|| {
                (stored_chloroplasts.map_or_else(get_chloroplasts, i32::from) + chloroplast_change)
                    .clamp(0, MAX_STORED_VALUE) as i16
            }),
        }
    }
}

/// The side nearest to `aim`. Aims increase anticlockwise from east, and sides clockwise.
#[inline]
pub(crate) fn aim_to_side(aim: i16) -> Side {
    let sixths = (6 * u32::from(aim as u16) + FULL_TURN as u32 / 2) / FULL_TURN as u32;
    if sixths == 0 { 0 } else { 6 - sixths as Side }
}

/// The aim of `side`, from 1 to [`FULL_TURN`] (east), so that 0 can mean "none".
#[inline]
pub(crate) fn side_to_aim(side: Side) -> i32 {
    ((u32::from(6 - side) * FULL_TURN as u32 + 3) / 6) as i32
}
