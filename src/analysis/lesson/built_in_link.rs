//! Recognises the link to a built-in lesson.

use super::{BUILT_IN_LESSONS, Lesson};
use crate::base::file_type::LESSON_LINK_PREFIX;

impl Lesson {
    /// The name of the built-in lesson for which [`Self::create_link`] returns exactly `link`.
    pub(crate) fn find_built_in_name(link: &str) -> Option<&str> {
        let name = link.strip_prefix('#')?.strip_prefix(LESSON_LINK_PREFIX)?;
        BUILT_IN_LESSONS.iter().any(|&(built_in_name, _)| built_in_name == name).then_some(name)
    }
}
