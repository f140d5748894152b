//! Bindings for lessons and their links.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{to_json_text, to_typed_js};
use crate::analysis::lesson::{BUILT_IN_LESSONS, Lesson};

/// Returns the names of the built-in lessons.
#[wasm_bindgen(js_name = lessons)]
pub fn list_lesson_names() -> Vec<String> {
    BUILT_IN_LESSONS.iter().map(|&(name, _)| name.into()).collect()
}

/// Checks and returns a lesson, given as a built-in lesson's name, a link, or a file's text.
#[wasm_bindgen(js_name = readLesson)]
pub fn read_lesson(
    #[wasm_bindgen(unchecked_param_type = "string | Lesson")] lesson: JsValue,
) -> Result<Ts<Lesson>, JsError> {
    to_typed_js(&Lesson::from_json(&Lesson::resolve_json(&to_json_text("lesson", &lesson)?)?)?)
}

/// @internal Returns the JSON text of the lesson with this name or link.
#[wasm_bindgen(js_name = getLessonJson)]
pub fn get_lesson_json(lesson: &str) -> Result<String, JsError> {
    Ok(Lesson::resolve_json(lesson)?)
}

/// @internal Checks the species names in `lesson`, which requires creating its worlds.
#[wasm_bindgen(js_name = validateLesson)]
pub fn validate_lesson(lesson: &str) -> Result<(), JsError> {
    Ok(Lesson::from_json(&Lesson::resolve_json(lesson)?)?.validate_in_worlds()?)
}

/// Returns a URL fragment, with its `#`, that opens `lesson`.
#[wasm_bindgen(js_name = lessonLink)]
pub fn create_lesson_link(
    #[wasm_bindgen(unchecked_param_type = "string | Lesson")] lesson: JsValue,
) -> Result<String, JsError> {
    Ok(Lesson::create_link(&Lesson::resolve_json(&to_json_text("lesson", &lesson)?)?)?)
}

/// @internal Returns the name of the built-in lesson whose `lessonLink` is `link`, if there is one.
#[wasm_bindgen(js_name = findBuiltInLessonName)]
pub fn find_built_in_lesson_name(link: &str) -> Option<String> {
    Lesson::find_built_in_name(link).map(String::from)
}
