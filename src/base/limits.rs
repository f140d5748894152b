//! Hard limits on input and state, and their checks. `docs/reference.md` states the same values.

use super::error::{Result, require};

/// The minimum width and height of a world or a dish.
pub(crate) const MIN_SIDE_TILES: u32 = 8;
/// The maximum width and height of a world.
pub(crate) const MAX_WORLD_SIDE_TILES: u32 = 2048;
/// The maximum width and height of a dish.
pub(crate) const MAX_DISH_SIDE_TILES: u32 = 1024;
/// The most strains in a dish.
pub(crate) const MAX_STRAINS: usize = 200;
/// The most springs in a dish.
pub(crate) const MAX_SPRINGS: usize = 200_000;
/// The maximum rate of one spring.
pub(crate) const MAX_SPRING_RATE: u32 = 1000;
/// The last tick or turn that a run can reach.
pub(crate) const MAX_TICK: u32 = 2_000_000_000;
/// The maximum size of a JSON file, a script or a link.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
/// The most words in one script.
pub(crate) const MAX_SCRIPT_WORDS: usize = 32_000;
/// Scripts stop mutating while a world's distinct scripts hold this much text.
pub(crate) const MAX_TOTAL_SCRIPT_BYTES: usize = 32 << 20;
/// The maximum size of a save, compressed or uncompressed.
pub const MAX_SAVE_BYTES: usize = 512 << 20;
/// The most futures in a timeline, not counting the current one.
pub(crate) const MAX_FUTURES: usize = 20;
/// The most species in a world, living or extinct.
pub(crate) const MAX_SPECIES: usize = 1000;
/// Speciation stops at this many species, which leaves room for those that users add.
pub(crate) const MAX_SPECIES_FOR_SPECIATION: usize = 900;
/// The most runs in an experiment: treatments times seeds.
pub(crate) const MAX_EXPERIMENT_RUNS: u32 = 100_000;
/// The most values or options of one factor of an experiment.
pub(crate) const MAX_FACTOR_LEVELS: usize = 30;
/// The most measures in an experiment.
pub(crate) const MAX_MEASURES: usize = 20;
/// The maximum size of a results file.
pub const MAX_RESULTS_BYTES: usize = 512 << 20;
/// The most entries that an event log keeps.
pub const MAX_FEED_ENTRIES: usize = 2000;
/// The maximum length of one run of an improvement trial.
pub(crate) const MAX_TRIAL_TICKS: u32 = 100_000;
/// The most epochs in one deep-time command.
pub(crate) const MAX_EPOCHS_PER_COMMAND: u32 = 100_000;
/// The last epoch that a world can reach.
pub(crate) const MAX_EPOCH: u32 = 10_000_000;
/// The most extinct microbe species that the census keeps.
pub(crate) const MAX_EXTINCT_MICROBES: usize = 500;
/// The maximum radius of a brush or a disaster, in tiles.
pub(crate) const MAX_RADIUS: u32 = 100;
/// The maximum length of a stroke's path.
pub(super) const MAX_PATH_TILES: u32 = 20_000;
/// The most founders that one command releases.
pub(crate) const MAX_FOUNDERS: u32 = 10_000;
/// The most droughts, floods and cold snaps that are active at one time.
pub(crate) const MAX_WEATHER_EVENTS: usize = 64;
/// The maximum length of a name.
pub(crate) const MAX_NAME_CHARS: usize = 60;

fn check_dimensions(noun: &str, width: u32, height: u32, max_side: u32) -> Result<()> {
    require!(
        width <= max_side && height <= max_side,
        LimitExceeded: "a {noun} of {width}×{height} tiles is past the limit of {max_side}×{max_side}"
    );
    require!(
        width >= MIN_SIDE_TILES && height >= MIN_SIDE_TILES,
        "a {noun} of {width}×{height} tiles is too small: width and height must be at least {MIN_SIDE_TILES}"
    );
    Ok(())
}

pub(crate) fn check_world_size(width: u32, height: u32) -> Result<()> {
    check_dimensions("world", width, height, MAX_WORLD_SIDE_TILES)
}

pub(crate) fn check_dish_size(width: u32, height: u32) -> Result<()> {
    check_dimensions("dish", width, height, MAX_DISH_SIDE_TILES)
}

/// Fails if `current_tick + tick_count` is past [`MAX_TICK`]. `unit` is "ticks" or "turns".
pub(crate) fn check_tick_limit(unit: &str, current_tick: u32, tick_count: u32) -> Result<()> {
    require!(tick_count <= MAX_TICK - current_tick, LimitExceeded: "{tick_count} more {unit} would pass the limit of {MAX_TICK}");
    Ok(())
}

/// Fails if `byte_count` is past [`MAX_TEXT_BYTES`]. The message calls the text `noun`.
pub fn check_text_size(noun: &str, byte_count: usize) -> Result<()> {
    require!(byte_count <= MAX_TEXT_BYTES, LimitExceeded: "the {noun} is larger than the limit of 1 MiB");
    Ok(())
}

/// Fails if `byte_count` is past [`MAX_SAVE_BYTES`].
pub(crate) fn check_save_size(byte_count: usize) -> Result<()> {
    require!(byte_count <= MAX_SAVE_BYTES, LimitExceeded: "the save is larger than the limit of 512 MiB unpacked");
    Ok(())
}

pub(crate) fn check_radius(radius: u32) -> Result<()> {
    require!(radius <= MAX_RADIUS, LimitExceeded: "a radius of {radius} is past the limit of {MAX_RADIUS}");
    Ok(())
}
