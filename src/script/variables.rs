//! The named memory cells: those that Orgot implements, and Darwinbots' others, which have no
//! effect.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The number of a memory cell, from 1 to [`MEMORY_SIZE`].
pub(crate) type Address = u16;
/// The number of memory cells.
pub(crate) const MEMORY_SIZE: Address = 1000;
/// Stands for no cell. Nothing is stored there, so it always reads as 0.
pub(super) const NO_ADDRESS: Address = 0;

/// What happens to a memory cell between runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AddressRole {
    /// Written before each run.
    Sensor,
    /// Read as an order after each run, and then cleared.
    Actuator,
    /// A sensor that is also read as an order if the script stores to it.
    SensorActuator,
    /// Keeps its value between runs, as unnamed cells do.
    Persistent,
}

/// A named cell, or a group of consecutive cells called `name1`, `name2` and so on.
pub(crate) struct Variable {
    /// Without the leading dot.
    pub(crate) name: &'static str,
    /// The address of its first cell.
    pub(crate) address: Address,
    /// The number of cells.
    pub(crate) count: Address,
    /// What happens to it between runs.
    pub(crate) role: AddressRole,
    /// The description in the editor and the reference.
    pub(crate) meaning: &'static str,
}

macro_rules! variables {
    ($($constant:ident $name:literal $address:literal $(+ $extra_count:literal)? $role:ident $meaning:literal,)+) => {
        /// The address of each variable, or of the first in a numbered group.
        pub mod at {
            $(#[doc = $meaning] pub const $constant: super::Address = $address;)+
        }

        /// The variables that have an effect in Orgot.
        pub const VARIABLES: &[Variable] = &[$(Variable {
            name: $name, address: at::$constant, count: 1 $(+ $extra_count)?, role: AddressRole::$role, meaning: $meaning,
        }),+];
    };
}

variables! {
    UP "up" 1 Actuator "steps forward",
    DOWN "dn" 2 Actuator "steps back",
    LEFT "sx" 3 Actuator "steps to the left",
    RIGHT "dx" 4 Actuator "steps to the right",
    TURN_RIGHT "aimdx" 5 Actuator "turns right by this much; a side is 209",
    TURN_LEFT "aimsx" 6 Actuator "turns left by this much",
    SHOOT "shoot" 7 Actuator "−1 or −6 bites the tile ahead",
    AGE "robage" 9 Sensor "its age in ticks",
    AIM "aim" 18 Sensor "where it aims: 0 is east, 314 north, and a full turn 1256",
    SET_AIM "setaim" 19 SensorActuator "aims there, and faces the nearest side",
    PAIN "pain" 203 Sensor "the energy lost since the last run",
    PLEASURE "pleas" 204 Sensor "the energy gained since the last run",
    Y "ypos" 217 Sensor "how far south it is, in tenths of a tile",
    DAYTIME "daytime" 218 Sensor "1 by day and 0 by night",
    X "xpos" 219 Sensor "how far east it is, in tenths of a tile",
    DIVIDE "repro" 300 Actuator "divides, giving the child this percentage of its body and energy",
    DIVIDE_MUTABLY "mrepro" 301 Actuator "the same, with ten times the chance that the script mutates",
    DIVIDE_SEXUALLY "sexrepro" 302 Actuator "the same, with genes from one of its species next door",
    ENERGY "nrg" 310 Sensor "its food, or a plant's seed store: 32,000 when full",
    BODY "body" 311 Sensor "its mass: 32,000 for the largest orgot, or a full-grown plant",
    KIN "totalmyspecies" 402 Sensor "how many of its species live",
    EYES "eye" 501 + 8 Sensor "100 if something is in sight: 1 to 3 to the front left, 4 to 6 ahead, 7 to 9 to the front right",
    TARGET_BODY "refbody" 688 Sensor "the .body of what is ahead",
    TARGET_X "refxpos" 689 Sensor "the .xpos of what is ahead",
    TARGET_Y "refypos" 690 Sensor "the .ypos of what is ahead",
    TARGET_EYES "refeye" 708 Sensor "the .myeye of what is ahead; 0 if it has no script",
    TARGET_ENERGY "refnrg" 709 Sensor "the .nrg of what is ahead",
    TARGET_AGE "refage" 710 Sensor "the .robage of what is ahead",
    OWN_EYES "myeye" 728 Sensor "how many of its words read an eye; kin have the same count",
    OUT "out" 800 + 9 Persistent "what it shows to others",
    IN "in" 810 + 9 Sensor "the .out of what is ahead",
    CHLOROPLASTS "chlr" 920 SensorActuator "its chloroplasts; a store sets them",
    ADD_CHLOROPLASTS "mkchlr" 921 Actuator "adds this many chloroplasts",
    REMOVE_CHLOROPLASTS "rmchlr" 922 Actuator "takes away this many chloroplasts",
    LIGHT "light" 923 Sensor "the light that crowding leaves: 32,000 in the open",
    WATER "water" 930 Sensor "its water: 32,000 when full",
    HEALTH "health" 931 Sensor "its health: 32,000 when unhurt",
    BLOCKED "blocked" 932 Sensor "1 if it cannot step ahead",
    IS_KIN "refkin" 933 Sensor "1 if what is ahead is of its species",
    FOOD_AIM "foodaim" 934 Sensor "the aim to food within reach",
    WATER_AIM "wateraim" 935 Sensor "the aim to water that it can drink",
    MATE_AIM "mateaim" 936 Sensor "the aim to a willing mate",
    DANGER_AIM "dangeraim" 937 Sensor "the aim to fire, or to a hunter of another species",
    TRAIL_AIM "trailaim" 938 Sensor "the aim to another species' trail",
    KIN_TRAIL_AIM "kintrailaim" 939 Sensor "the aim to the trail of another of its species",
    DRINK "drink" 940 Actuator "drinks, if water is within reach",
    MATE "mate" 941 Actuator "mates, if a willing mate is next door",
}

/// If `sensor` describes the individual ahead, the address in that individual's memory that it
/// mirrors: `.nrg` for `.refnrg`.
pub(super) fn find_mirrored_address(sensor: Address) -> Option<Address> {
    Some(match sensor {
        at::TARGET_BODY => at::BODY,
        at::TARGET_X => at::X,
        at::TARGET_Y => at::Y,
        at::TARGET_EYES => at::OWN_EYES,
        at::TARGET_ENERGY => at::ENERGY,
        at::TARGET_AGE => at::AGE,
        _ if (at::IN..at::IN + 10).contains(&sensor) => sensor - at::IN + at::OUT,
        _ => return None,
    })
}

/// Darwinbots' synonyms for supported variables.
pub(crate) const VARIABLE_SYNONYMS: [(&str, Address); 3] =
    [("aimright", at::TURN_RIGHT), ("aimleft", at::TURN_LEFT), ("depth", at::Y)];

/// Darwinbots' variables that have no effect in Orgot, by topic. In a list, a number sets the next
/// address, and each name takes the next address. `name:n` stands for `name1` to `namen`, with the
/// digit at `#` if the name has one.
pub(super) const UNSUPPORTED_VARIABLES: [(&str, &str); 7] = [
    (
        "Ties",
        "330 tie stifftie 410 tout:10 tin:10 437 trefbody trefxpos trefypos trefvelmysx trefvelmydx \
         trefvelmydn trefvelmyup trefvelscalar trefvelyoursx trefvelyourdx trefvelyourdn trefvelyourup \
         trefshell tieang tielen tieloc tieval tiepres tienum trefup trefdn trefsx trefdx trefaimdx \
         trefaimsx trefshoot trefeye trefnrg trefage numties deltie fixang fixlen multi readtie \
         475 tmemval tmemloc 478 treffixed trefaim tieang:4 tielen:4 686 refmulti 712 reftie \
         729 myties 830 sharenrg sharewaste shareshell shareslime 924 sharechlr",
    ),
    (
        "Shots",
        "8 shootval 202 shflav 209 shang shup shdn shdx shsx 303 fertilized 900 backshot aimshoot",
    ),
    ("Viruses and gene editing", "335 mkvirus dnalen vtimer vshoot genes delgene thisgene"),
    (
        "Speed and collisions",
        "10 mass maxvel 196 velscalar velsx veldx veldn velup 200 vel hit 205 hitup hitdn hitdx hitsx \
         214 edge fixed fixpos 221 hitang 314 setboy rdboy 477 reffixed 695 refvelscalar refvelsx \
         refveldx refveldn refvelup 699 refvel",
    ),
    (
        "Shell, slime, venom, poison and waste",
        "687 refshell 713 refpoison refvenom 730 mypoison myvenom 820 mkslime slime mkshell shell \
         strvenom 824 mkvenom venom strpoison 826 mkpoison poison waste pwaste 834 ploc vloc venval \
         paralyzed poisoned pval",
    ),
    (
        "Movable eyes, and other details of what is seen",
        "473 memval memloc 510 eyef focuseye 521 eye#dir:9 531 eye#width:9 685 reftype 701 refup refdn \
         refsx refdx refaimdx refaimsx refshoot 711 refaim 715 refkills 721 myup mydn mysx mydx myaimdx \
         myaimsx myshoot",
    ),
    (
        "Body stores and counters",
        "12 timer 194 bodgain bodloss 220 kills 312 fdbody strbody 400 sun totalbots",
    ),
];

/// What a variable's name resolves to.
#[derive(Clone, Copy)]
pub(crate) struct VariableEntry {
    pub(crate) address: Address,
    /// Its row of [`UNSUPPORTED_VARIABLES`], if it has no effect in Orgot.
    pub(super) unsupported_group: Option<usize>,
}

fn expand_numbered_names(
    name: &str,
    first: Address,
    count: Address,
) -> impl Iterator<Item = (String, Address)> {
    let (prefix, suffix) = name.split_once('#').unwrap_or((name, ""));
    (0..count).map(move |offset| {
        (
            if count == 1 { name.into() } else { format!("{prefix}{}{suffix}", offset + 1) },
            first + offset,
        )
    })
}

impl Variable {
    /// The name and address of each of its cells.
    pub(super) fn iter_names(&self) -> impl Iterator<Item = (String, Address)> {
        expand_numbered_names(self.name, self.address, self.count)
    }
}

/// Every built-in variable and synonym, by its lower-case name.
pub(crate) static VARIABLES_BY_NAME: LazyLock<BTreeMap<String, VariableEntry>> =
    LazyLock::new(|| {
        let mut entries = BTreeMap::new();
        let supported = VARIABLES.iter().flat_map(Variable::iter_names);
        let supported =
            supported.chain(VARIABLE_SYNONYMS.map(|(name, address)| (name.into(), address)));
        entries.extend(
            supported
                .map(|(name, address)| (name, VariableEntry { address, unsupported_group: None })),
        );
        for (row, (_, list)) in UNSUPPORTED_VARIABLES.iter().enumerate() {
            let mut next_address = 0;
            for word in list.split_whitespace() {
                let (name, count) = word.split_once(':').unwrap_or((word, "1"));
                let count = count.parse().expect("the list is tested");
                next_address = word.parse().unwrap_or_else(|_| {
                    let to_entry = |(name, address)| {
                        (name, VariableEntry { address, unsupported_group: Some(row) })
                    };
                    entries.extend(expand_numbered_names(name, next_address, count).map(to_entry));
                    next_address + count
                });
            }
        }
        entries
    });

/// The role of each cell, indexed by address.
pub(super) static ADDRESS_ROLES: [AddressRole; MEMORY_SIZE as usize + 1] = {
    let (mut roles, mut row) = ([AddressRole::Persistent; _], 0);
    while row < VARIABLES.len() {
        let (Variable { address, count, role, .. }, mut offset) = (&VARIABLES[row], 0);
        while offset < *count {
            roles[(*address + offset) as usize] = *role;
            offset += 1;
        }
        row += 1;
    }
    roles
};

/// The address that `number` refers to: its magnitude modulo 1,000, with 1,000 for 0.
#[inline]
pub(super) fn wrap_address(number: i32) -> Address {
    match number.unsigned_abs() % u32::from(MEMORY_SIZE) {
        0 => MEMORY_SIZE,
        address => address as Address,
    }
}
