//! Divides the terrain into patches.
//!
//! A patch is one biome region, its *host*, together with the *slivers* (regions too small to be
//! patches) that are merged into it.

use crate::base::grid::{Position, TileIndex};
use crate::base::sorting::SortByIntegerKey;
use crate::microbes::community::PatchEnvironment;
use crate::planet::biomes::Biome;
use crate::planet::terrain::{Region, Terrain};

/// A region with fewer tiles than this is a sliver.
pub(crate) const MIN_HOST_TILE_COUNT: u32 = 100;

/// An area with one microbe community. Its biome, climate and position are those of its host
/// region.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    /// The host region's biome.
    pub(crate) biome: Biome,
    /// Includes the slivers' tiles.
    pub(crate) tile_count: u32,
    /// The mean, in metres above sea level.
    elevation: i32,
    /// The mean, in whole °C.
    temperature: f64,
    /// A tile near the middle of the host region.
    pub(crate) position: Position,
    /// The indices of the adjacent patches.
    pub(crate) neighbours: Vec<u32>,
}

impl Patch {
    /// The depth in metres, which orders sinking debris. Vents lie on the sea floor, so they count
    /// as deeper than any neighbour.
    pub(super) fn depth(&self) -> i32 {
        if self.biome == Biome::Vents { i32::MAX } else { -self.elevation }
    }

    /// The conditions that affect this patch's microbes.
    pub(crate) fn to_environment(&self) -> PatchEnvironment {
        PatchEnvironment { oxygen: self.biome.spec().oxygen, temperature: self.temperature }
    }
}

impl From<&Patch> for PatchEnvironment {
    fn from(patch: &Patch) -> Self {
        patch.to_environment()
    }
}

/// All patches of a terrain, and the regions that make them up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PatchMap {
    /// In the order of their host regions.
    pub(crate) patches: Vec<Patch>,
    /// The index of each region's host region. A host maps to itself.
    pub(crate) host_by_region: Vec<u32>,
    /// The index of each region's patch.
    pub(crate) patch_by_region: Vec<u32>,
    /// The indices of the underwater patches, shallowest first.
    pub(super) underwater_by_depth: Vec<u32>,
}

/// Yields each run of consecutive tiles in one region, with the region's index.
pub(crate) fn iter_region_runs(
    terrain: &Terrain,
) -> impl Iterator<Item = (std::ops::Range<TileIndex>, usize)> {
    let mut end = 0;
    terrain.region_by_tile.chunk_by(PartialEq::eq).filter_map(move |run| {
        end += run.len();
        terrain.is_on_map(end - 1).then_some((end - run.len()..end, run[0] as usize))
    })
}

/// Adds `increment` to the count for `key` in a list of `(key, count)` pairs. The search is linear
/// and from the end, because the lists are short and the last key is the likeliest.
pub(super) fn add_to_count(counts: &mut Vec<(u32, u32)>, key: u32, increment: u32) {
    match counts.iter_mut().rfind(|(existing_key, _)| *existing_key == key) {
        Some((_, count)) => *count += increment,
        None => counts.push((key, increment)),
    }
}

/// For each region, lists `(neighbouring region, approximate border length in tiles)`.
fn measure_region_borders(terrain: &Terrain) -> Vec<Vec<(u32, u32)>> {
    let mut borders = vec![Vec::new(); terrain.regions.len()];
    for (run, region) in iter_region_runs(terrain) {
        let ends = [run.start - 1..run.start, run.end..run.end + 1];
        for adjacent_tiles in terrain.grid.get_adjacent_row_ranges(run).into_iter().chain(ends) {
            for adjacent_run in terrain.region_by_tile[adjacent_tiles].chunk_by(PartialEq::eq) {
                let neighbour = adjacent_run[0];
                if neighbour as usize != region && (neighbour as usize) < borders.len() {
                    add_to_count(&mut borders[region], neighbour, adjacent_run.len() as u32);
                }
            }
        }
    }
    borders
}

/// Returns each region's host. A sliver prefers a host that is not a vent, then one that is
/// underwater if and only if the sliver is, then the longest border.
fn choose_host_regions(terrain: &Terrain, borders: &[Vec<(u32, u32)>]) -> Vec<u32> {
    let regions = &terrain.regions;
    let largest_tile_count = regions.iter().map(|region| region.tile_count).max().unwrap_or(0);
    let find_own_host = |(index, region): (u32, &Region)| {
        (region.tile_count >= MIN_HOST_TILE_COUNT.min(largest_tile_count)).then_some(index)
    };
    let mut host_by_region: Vec<_> = (0..).zip(regions).map(find_own_host).collect();
    let mut slivers: Vec<_> =
        (0..regions.len()).filter(|&index| host_by_region[index].is_none()).collect();
    while !slivers.is_empty() {
        slivers.retain(|&sliver| {
            let candidates = borders[sliver].iter().filter_map(|&(neighbour, length)| {
                Some((host_by_region[neighbour as usize]?, length))
            });
            let rank_host = |&(host, length): &(u32, u32)| {
                let biome = regions[host as usize].biome;
                (
                    biome != Biome::Vents,
                    biome.spec().underwater == regions[sliver].biome.spec().underwater,
                    length,
                )
            };
            host_by_region[sliver] = candidates.max_by_key(rank_host).map(|(host, _)| host);
            host_by_region[sliver].is_none()
        });
    }
    // Only vents are rich in sulphide, so the vent slivers around one host form their own patch.
    let mut vent_host_by_host = vec![None; regions.len()];
    let separate_vents = |(index, (host, region)): (u32, (u32, &Region))| {
        let is_vent_sliver =
            region.biome == Biome::Vents && regions[host as usize].biome != Biome::Vents;
        if is_vent_sliver { *vent_host_by_host[host as usize].get_or_insert(index) } else { host }
    };
    (0..).zip(host_by_region.into_iter().flatten().zip(regions)).map(separate_vents).collect()
}

/// Sums over one region's tiles.
#[derive(Clone, Default)]
struct RegionSums {
    elevation: i64,
    temperature: i64,
    tile_count: u32,
    /// The middle of the run that contains the region's median tile.
    central_tile: TileIndex,
}

fn compute_region_sums(terrain: &Terrain) -> Vec<RegionSums> {
    let mut sums_by_region = vec![RegionSums::default(); terrain.regions.len()];
    for (run, region) in iter_region_runs(terrain) {
        let (sums, ground) = (&mut sums_by_region[region], &terrain.ground[run.clone()]);
        sums.elevation +=
            i64::from(ground.iter().map(|tile| i32::from(tile.elevation)).sum::<i32>());
        sums.temperature +=
            i64::from(ground.iter().map(|tile| i32::from(tile.temperature)).sum::<i32>());
        if 2 * sums.tile_count <= terrain.regions[region].tile_count {
            sums.central_tile = run.start.midpoint(run.end - 1);
        }
        sums.tile_count += run.len() as u32;
    }
    sums_by_region
}

impl PatchMap {
    /// Builds the patches of `terrain`. Pass `host_by_region` to restore a saved map, or `None` to
    /// choose the hosts.
    pub(super) fn new(terrain: &Terrain, host_by_region: Option<Vec<u32>>) -> Self {
        let borders = measure_region_borders(terrain);
        let host_by_region =
            host_by_region.unwrap_or_else(|| choose_host_regions(terrain, &borders));

        let (mut patches, mut patch_by_host) = (Vec::new(), vec![0; host_by_region.len()]);
        for (region, sums) in compute_region_sums(terrain).into_iter().enumerate() {
            if host_by_region[region] as usize == region {
                patch_by_host[region] = patches.len() as u32;
                patches.push(Patch {
                    biome: terrain.regions[region].biome,
                    tile_count: 0,
                    elevation: (sums.elevation / i64::from(sums.tile_count)) as i32,
                    temperature: (sums.temperature as f64 / f64::from(sums.tile_count)).round(),
                    position: terrain.grid.get_position(sums.central_tile).into(),
                    neighbours: Vec::new(),
                });
            }
        }
        let patch_by_region: Vec<_> =
            host_by_region.iter().map(|&host| patch_by_host[host as usize]).collect();
        for (region, &patch_index) in patch_by_region.iter().enumerate() {
            let patch = &mut patches[patch_index as usize];
            patch.tile_count += terrain.regions[region].tile_count;
            for &(adjacent_region, _) in &borders[region] {
                let neighbour = patch_by_region[adjacent_region as usize];
                if neighbour != patch_index && !patch.neighbours.contains(&neighbour) {
                    patch.neighbours.push(neighbour);
                }
            }
        }
        let is_underwater = |index: &u32| patches[*index as usize].biome.spec().underwater;
        let mut underwater_by_depth: Vec<_> =
            (0..patches.len() as u32).filter(is_underwater).collect();
        underwater_by_depth.sort_ascending_by(|&index| patches[index as usize].depth().into());
        Self { patches, host_by_region, patch_by_region, underwater_by_depth }
    }

    /// The biome's label and the patch's number, such as "Abyss 3". Numbers start at 1.
    pub(crate) fn format_patch_name(&self, patch_index: usize) -> String {
        format!("{} {}", self.patches[patch_index].biome.spec().label, patch_index + 1)
    }
}
