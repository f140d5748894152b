//! Runs diffusion apart from the other phases, so that a benchmark can time it.

use super::culture::Culture;
use super::medium::compute_mass;

/// Diffuses a copy of the medium of `culture` for `turn_count` turns. Returns the copy's total mass,
/// so that the compiler cannot remove the work.
pub(crate) fn diffuse_copy(culture: &Culture, turn_count: u32) -> i64 {
    let (mut medium, mut random) = (culture.medium.clone(), culture.streams.medium.clone());
    for _ in 0..turn_count {
        medium.diffuse(&culture.grid, &mut random);
    }
    medium.amounts.iter().map(|&amounts| compute_mass(amounts)).sum()
}
