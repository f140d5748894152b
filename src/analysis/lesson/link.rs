//! Links to lessons. A link names a built-in lesson, and embeds the file of any other.

use super::{BUILT_IN_LESSONS, Lesson};
use crate::base::error::Result;
use crate::base::file_type::{LESSON_LINK_PREFIX, get_url_fragment};
use crate::base::json;
use crate::session::link::encoding::{decode_link_payload, encode_link_payload};

/// The format version of a link that embeds its lesson. No built-in lesson's name has a full stop.
const EMBEDDED_PREFIX: &str = "1.";

impl Lesson {
    /// The JSON text of the lesson that `source` gives: a built-in name, a link, or that text
    /// itself.
    pub fn resolve_json(source: &str) -> Result<String> {
        if source.contains(['{', '[']) {
            return Ok(source.into());
        }
        let fragment = get_url_fragment(source);
        let version =
            fragment.strip_prefix(LESSON_LINK_PREFIX).and_then(|payload| payload.split_once('.'));
        if let Some(format) = version.and_then(|(version, _)| version.parse::<u32>().ok()) {
            json::check_format_version("link", &serde_json::json!({ "format": format }), 1)?;
        }
        // A sentence or another query parameter may follow a link's name.
        let payload = match fragment.strip_prefix(LESSON_LINK_PREFIX) {
            Some(payload) if payload.starts_with(EMBEDDED_PREFIX) => payload,
            Some(payload) => payload
                .split(|letter: char| letter.is_ascii_punctuation() && !"-_".contains(letter))
                .next()
                .unwrap_or(payload),
            None => &fragment,
        };
        match payload.strip_prefix(EMBEDDED_PREFIX) {
            Some(encoded) => decode_link_payload(encoded, 0),
            None => Self::get_built_in_json(payload).map(String::from),
        }
    }

    /// Validates the lesson file `text`, and returns its link from the `#` on.
    pub(crate) fn create_link(text: &str) -> Result<String> {
        Self::from_json(text)?;
        Ok(match BUILT_IN_LESSONS.iter().find(|(_, json)| *json == text) {
            Some((name, _)) => format!("#{LESSON_LINK_PREFIX}{name}"),
            None => {
                format!(
                    "#{LESSON_LINK_PREFIX}{EMBEDDED_PREFIX}{}",
                    encode_link_payload(&json::parse_value("lesson", text)?.to_string(), 0)
                )
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::file_type::FileType;

    #[test]
    fn a_percent_encoded_or_punctuated_link_resolves() {
        for link in [
            "https://example.org/%23lesson=growth",
            "https://example.org/o'brien/#lesson%3Dgrowth",
            "https://mail.example/?url=https%3A%2F%2Fexample.org%2F%23lesson%3Dgrowth&data=1",
            "(https://example.org/#lesson=growth).",
        ] {
            assert_eq!(FileType::detect(link), FileType::Lesson, "{link}");
            assert_eq!(
                Lesson::resolve_json(link).unwrap(),
                Lesson::resolve_json("growth").unwrap()
            );
        }
    }
}
