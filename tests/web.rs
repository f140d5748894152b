//! `World` as JavaScript sees it, in a browser: `wasm-pack test --headless --chrome`.
#![cfg(target_arch = "wasm32")]

use js_sys::{Function, JSON, Reflect, Uint8Array};
use orgot::web::{JsWorld, install_panic_hook};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn parse_json(json: &str) -> JsValue {
    JSON::parse(json).unwrap()
}

fn get_property(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap()
}

fn get_summary_field(world: &JsWorld, key: &str) -> JsValue {
    get_property(&world.summary().unwrap().js_value(), key)
}

fn create_world() -> JsWorld {
    JsWorld::create("default".into(), parse_json(r#"{"seed": 3, "width": 96, "height": 72}"#))
        .unwrap()
}

#[wasm_bindgen_test]
fn a_world_steps_and_an_edited_genome_changes_the_run() {
    let (mut edited, mut control) = (create_world(), create_world());
    edited
        .edit_genome(parse_json(r#"{"orgot": 1}"#), parse_json(r#"{"roaming": 1, "turning": 0.2}"#))
        .unwrap();
    assert_eq!(
        get_property(&edited.genome(parse_json(r#"{"orgot": 1}"#)).unwrap(), "turning"),
        0.2
    );
    [&mut edited, &mut control].into_iter().for_each(|world| world.step(100.into()).unwrap());
    assert_eq!(get_summary_field(&edited, "tick"), 100);
    assert_ne!(
        get_summary_field(&edited, "animal_updates"),
        get_summary_field(&control, "animal_updates")
    );
}

#[wasm_bindgen_test]
fn a_save_resumes_and_an_invalid_edit_changes_nothing() {
    let mut world = create_world();
    world.step(50.into()).unwrap();
    let mut loaded = JsWorld::load(Uint8Array::from(&world.save().unwrap()[..]).into()).unwrap();
    let error = JsValue::from(
        loaded
            .edit_genome(parse_json(r#"{"orgot": 1}"#), parse_json(r#"{"roaming": 2}"#))
            .unwrap_err(),
    );
    assert_eq!(get_property(&error, "message"), "roaming must be a number from 0 to 1, not 2");
    [&mut world, &mut loaded].into_iter().for_each(|world| world.step(50.into()).unwrap());
    assert_eq!(get_summary_field(&loaded, "hash"), get_summary_field(&world, "hash"));
}

#[wasm_bindgen_test]
fn a_panic_throws_a_runtime_error_with_its_text() {
    install_panic_hook();
    let closure = Closure::<dyn Fn()>::new(|| panic!("tile {} is off the map", 7));
    let error = closure.as_ref().unchecked_ref::<Function>().call0(&JsValue::NULL).unwrap_err();
    let message = get_property(&error, "message").as_string().unwrap();
    assert_eq!(get_property(&error, "name"), "RuntimeError");
    assert!(message.starts_with("Orgot panicked at tests/web.rs"), "{message}");
    assert!(message.ends_with("tile 7 is off the map"), "{message}");
}
