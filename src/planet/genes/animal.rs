//! The table of orgot genes. Validation, mutation, the editor and the reference docs derive from
//! it.

use crate::base::parameters::ParameterKind::{Boolean, Fraction, Slot};
use crate::base::parameters::{choice_of, integer_range, parameter_table};

parameter_table! {
    /// A row of [`ANIMAL_GENES`].
    AnimalGene, ANIMAL_GENES:
    "Behaviour" {
        Roaming "roaming" "Roaming": Fraction, 0.5, Step;
            "The chance of moving when it needs nothing." "Steps burn food and meet predators; staying put meets no mates.",
        Turning "turning" "Turning": Fraction, 0.25, Step;
            "The chance of turning at each step." "Turning often covers little new ground.",
        TurnType "turn_type" "Turn type": choice_of(&["zigzag", "looping", "random"]), 0, Jump;
            "Zigzag alternates sides, looping keeps one side for life, random picks either." "Loops stay near food but find little more.",
        TurnAngle "turn_angle" "Turn angle": Fraction, 0.2, Step;
            "The share of turns that are sharp (120°) and not shallow (60°)." "Sharp turns cross old ground.",
        Persistence "persistence" "Persistence": integer_range(0, 200), 6, Step;
            "How many ticks it follows a trail or an animal before giving up." "The trail may lead the wrong way.",
    }
    "Body" {
        Size "size" "Size": Fraction, 0.4, WideStep;
            "A larger body is stronger, takes bigger bites and digests them better." "More upkeep, and dearer young.",
        Weapons "weapons" "Weapons": Fraction, 0.2, Step;
            "Teeth and horns: strength in attack and defence." "Up to 50% more upkeep.",
        Stealth "stealth" "Stealth": Fraction, 0.4, Step;
            "How fast its trail fades." "Up to 15% more upkeep, and mates lose the trail too.",
        Vision "vision" "Vision": Fraction, 0.5, Step;
            "How faint a trail it can see." "Up to 15% more upkeep.",
        Chloroplasts "chloroplasts" "Chloroplasts": integer_range(0, 32000), 0, Scale;
            "Turn light into food, as in a plant." "Heavy: 16,000 double the cost of a step. They drain food in a crowd.",
        Temperature "temperature" "Best temperature": integer_range(-30, 70), 17, Step;
            "The mean temperature, in °C, that its fur suits. If a design leaves it out, each founder suits its own tile." "Upkeep doubles 14 °C away from it, or 30 °C for the largest body.",
    }
    "Looks" {
        Redness "redness" "Redness": Fraction, 0.5, Step;
            "Tints its coat, from green (0) through grey (0.5) to red (1)." "A colour unlike the ground's is seen sooner, by hunters and by prey.",
        Blueness "blueness" "Blueness": Fraction, 0.5, Step;
            "Tints its coat, from yellow (0) through grey (0.5) to blue (1)." "A colour unlike the ground's is seen sooner, by hunters and by prey.",
        Pattern "pattern" "Pattern": Fraction, 0, Step;
            "Spots that hide it in a biome with cover." "They stand out on open ground.",
        Ornament "ornament" "Ornament": Fraction, 0, Step;
            "The size of a male's plumes, which choosy females look for." "A male has up to 30% more upkeep, and is up to three times as easy to see.",
        OrnamentPreference "ornament_preference" "Choosiness": Fraction, 0, Step;
            "How often a female refuses a male whose ornament is small." "She waits longer to breed.",
        Coat "coat" "Coat": choice_of(&["light/light", "light/dark", "dark/dark"]), 1, Mendelian;
            "Two copies (alleles) that set a light or dark coat." "A coat that stands out from the ground is caught more often.",
        Marker "marker" "Marker": choice_of(&["A/A", "A/B", "B/B"]), 1, Mendelian;
            "Two copies (alleles) of a gene that does nothing, for watching drift." "None.",
    }
    "Getting about" {
        Walk "walk" "Walks": Boolean, 1, Jump;
            "Moves over land." "5% more upkeep.",
        Climb "climb" "Climbs": Boolean, 0, Jump;
            "Reaches food in trees, and is safe there from hunters that cannot." "25% more upkeep.",
        Swim "swim" "Swims": Boolean, 0, Jump;
            "Moves through water, and can drink from the sea." "25% more upkeep.",
        Fly "fly" "Flies": Boolean, 0, Jump;
            "Crosses land and water, reaches into trees, and is half as easy for others to catch." "From 10% more upkeep at size 0 to 110% at size 1. One that also climbs pays only the greater cost.",
    }
    "Diet" {
        Leaves "leaves" "Leaves": Fraction, 0, Step;
            "Grazes and browses, from 0.2 up (herbivore)." "Each diet weakens the digestion of the others.",
        Nectar "nectar" "Nectar": Fraction, 0, Step;
            "Sips from flowers and carries their pollen, from 0.2 up (nectarivore)." "Each diet weakens the digestion of the others.",
        Fruit "fruit" "Fruit": Fraction, 0, Step;
            "Eats fruit and spreads its seeds, from 0.2 up (frugivore)." "Each diet weakens the digestion of the others.",
        Seeds "seeds" "Seeds": Fraction, 0, Step;
            "Eats ripe and fallen seeds, from 0.2 up (granivore)." "Each diet weakens the digestion of the others.",
        Meat "meat" "Meat": Fraction, 0, Step;
            "Hunts other species, from 0.2 up (carnivore). Other diets make its attacks fail more often." "Each diet weakens the digestion of the others. Failed attacks hurt.",
        Filter "filter" "Plankton": Fraction, 0, Step;
            "Strains plankton from water, from 0.2 up (filter feeder). One that cannot swim only skims, and gains two thirds as much." "Each diet weakens the digestion of the others.",
        Detritus "detritus" "Detritus": Fraction, 0, Step;
            "Eats litter and carcasses, from 0.2 up (detritivore)." "Each diet weakens the digestion of the others.",
        FoodSize "food_size" "Food size": Fraction, 0.3, WideStep;
            "The size of plant it digests best, and of prey it catches best." "Other sizes give as little as a fifth.",
    }
    "Life history" {
        Reproduction "reproduction" "Reproduction": choice_of(&["sexual", "asexual"]), 0, Never;
            "Whether it needs a mate." "Sex needs a partner; without it, genes never mix.",
        LifeSpan "life_span" "Life span": integer_range(20, 20000), 1600, Scale;
            "The age in ticks at which it dies of old age." "8% more upkeep for each 1,000 ticks.",
        AdultAge "adult_age" "Adult age": integer_range(5, 5000), 120, Scale;
            "The age in ticks at which it can breed." "Growing up fast adds upkeep: 10% at 100 ticks, 20% at 50.",
        Gestation "gestation" "Pregnancy": integer_range(5, 2000), 80, Scale;
            "The ticks that a well-fed mother carries a litter (gestation)." "Haste wastes food: 10% at 80 ticks, 40% at 20.",
        Litter "litter" "Litter": integer_range(1, 6), 1, Scale;
            "Young born at a time." "The mother feeds each one its body and a store.",
        Females "females" "Share of females": Fraction, 0.5, Step;
            "The share of its young that are female." "The commoner sex finds fewer mates.",
        MutationRate "mutation_rate" "Mutation rate": Fraction, 0.1, Scale;
            "The chance that each gene changes at birth." "Most changes to a good design do harm.",
    }
    "Needs" {
        FoodMax "food_max" "Food store": integer_range(10, 4000), 100, Scale;
            "The most food it can hold." "1.5% more upkeep for each body mass it can store, and dearer young.",
        FoodAction "food_action" "Hungry below": Fraction, 0.8, Step;
            "The share of the store below which it looks for food." "A hungry orgot does not rest or court.",
        FoodDanger "food_danger" "Starving below": Fraction, 0.25, Step;
            "Below this share, food comes before water and before its embryos." "A high level slows breeding; a low one risks starving.",
        WaterMax "water_max" "Water store": integer_range(10, 5000), 900, Scale;
            "The ticks it can go without drinking." "8% more upkeep for each 1,000 ticks.",
        WaterAction "water_action" "Thirsty below": Fraction, 0.7, Step;
            "The share of the store below which it looks for water." "A thirsty orgot does not rest or court.",
        WaterDanger "water_danger" "Parched below": Fraction, 0.15, Step;
            "Below this share, water comes before food." "It walks past meals.",
        HealthMax "health_max" "Health": integer_range(10, 1000), 100, Scale;
            "The wounds it can take." "5% more upkeep for each 100.",
        HealthAction "health_action" "Hurt below": Fraction, 0.7, Step;
            "Below this share of health it is spent: it rests and does not roam." "Resting meets no mates.",
        HealthDanger "health_danger" "Badly hurt below": Fraction, 0.25, Step;
            "Below this share it will not mate, and attacks only when starving." "It passes up mates and prey.",
    }
    "Prefer and avoid" {
        Slot1 "slot_1" "Slot 1": Slot, 0, Jump; "A species to seek or shun. The weakest slot." "Detours.",
        Slot2 "slot_2" "Slot 2": Slot, 0, Jump; "A species to seek or shun. Wins ties with slot 1." "Detours.",
        Slot3 "slot_3" "Slot 3": Slot, 0, Jump; "A species to seek or shun. Wins ties with slots 1 and 2." "Detours.",
        Slot4 "slot_4" "Slot 4": Slot, 0, Jump; "A species to seek or shun. Wins ties with slots 1 to 3." "Detours.",
        Slot5 "slot_5" "Slot 5": Slot, 0, Jump; "A species to seek or shun. Wins ties with slots 1 to 4." "Detours.",
        Slot6 "slot_6" "Slot 6": Slot, 0, Jump; "A species to seek or shun. Wins ties with slots 1 to 5." "Detours.",
        Slot7 "slot_7" "Slot 7": Slot, 0, Jump; "A species to seek or shun. Wins ties with slots 1 to 6." "Detours.",
        Slot8 "slot_8" "Slot 8": Slot, 0, Jump; "A species to seek or shun. The strongest slot." "Detours.",
    }
}
