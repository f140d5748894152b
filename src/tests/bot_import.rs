//! Importing a Darwinbots file as a species.

use crate::planet::catalogue::bots;
use crate::script::check::check_script;

#[test]
fn import_replaces_availability_with_light() {
    let import =
        |text| bots::design_species_for_script("Alga.txt", text).unwrap().genome["script"].clone();
    let text = "start *.Availability .availability store stop ' .availability";
    assert_eq!(import(text), "start *.light .light store stop ' .availability");
    assert_eq!(import("def light 5 start *.availability"), "def light 5 start *923");
    assert_eq!(
        import("def availability 5 start *.availability"),
        "def availability 5 start *.availability"
    );
    assert!(check_script(text).unwrap().warnings[0].message.contains("write .light"));
}
