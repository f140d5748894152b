//! A gene's conditions give the same result whether or not the compiler batches them.

use super::parse_script;
use crate::base::random::RandomStream;
use crate::script::machine::Machine;

/// Whether `text` makes cell 50 non-zero, when cells 60 and 61 start as `a` and `b`.
fn does_store(text: &str, [a, b]: [i16; 2]) -> bool {
    let mut machine = Machine::default();
    machine.memory.store(60, a);
    machine.memory.store(61, b);
    machine.run(&parse_script(text).program, &mut RandomStream::new(1, "test"));
    machine.memory.get(50) != 0
}

#[test]
fn comparisons_are_correct_at_range_limits_in_any_batch_lane() {
    let values = [-32_000, -1, 0, 1, 32_000];
    for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
        let comparisons = [
            ("<", a < b),
            (">", a > b),
            ("=", a == b),
            ("!=", a != b),
            ("<=", a <= b),
            (">=", a >= b),
        ];
        for (opcode, expected) in comparisons {
            for phrase in ["*60 *61".into(), format!("*60 {b}"), format!("{a} {b}")] {
                for before in [0, 1, 7, 8, 9] {
                    let text =
                        format!("cond {}{phrase} {opcode} start 50 inc", "*62 0 = ".repeat(before));
                    assert_eq!(does_store(&text, [a, b]), expected, "{a}, {b}: {text}");
                }
            }
        }
    }
}

#[test]
fn conditions_see_earlier_stores_with_any_number_of_genes() {
    let stores = [
        "2 60 store",
        "*61 60 store",
        "1 1 add 60 store",
        "60 inc",
        "1 60 addstore",
        "2 59 ++ store",
        "1060 inc",
    ];
    for gene_count in [0, 1, 8, 2047, 2048, 2049] {
        let before = "cond *62 1 = start stop ".repeat(gene_count);
        let build_script =
            |store| format!("{before} start {store} cond *61 2 = *60 2 = start 50 inc");
        assert!(
            !does_store(&build_script(""), [1, 2]) && does_store(&build_script(""), [2, 2]),
            "{gene_count}"
        );
        for store in stores {
            assert!(does_store(&build_script(store), [1, 2]), "{gene_count}: {store}");
        }
    }
}
