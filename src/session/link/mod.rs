//! Links: a scenario, the commands given and a tick, in the fragment of a URL.
//!
//! The fragment is `world=FORMAT.MODEL.PAYLOAD`, or the same with `dish=`.

pub mod encoding;

use serde::Deserialize;
use serde_json::{Value, json};

use self::encoding::{
    create_altered_error, create_truncated_error, decode_link_payload, encode_link_payload,
};
use super::origin::get_model_version;
use super::run::Run;
use super::simulation::Simulation;
use super::timeline::Timeline;
use crate::base::command::TimedCommand;
use crate::base::error::{Error, Result, require};
use crate::base::file_type::{get_link_prefix, split_run_link};
use crate::base::json;
use crate::base::limits::{MAX_TEXT_BYTES, MAX_TICK, check_text_size};
use crate::base::scenario::SimulationKind;

const LINK_FORMAT: u16 = 1;

/// A link to a moment of a world or a dish, with a valid checksum.
pub struct Link {
    kind: SimulationKind,
    model: u16,
    payload: Value,
}

#[derive(Deserialize)]
struct LinkPayload<Scenario, Command> {
    scenario: Scenario,
    tick: u32,
    commands: Vec<TimedCommand<Command>>,
}

impl Link {
    /// The end of a URL, from its `#`, that reproduces `run` up to its present tick.
    pub fn create_fragment<S: Simulation>(run: &Run<S>) -> Result<String> {
        let origin = run.origin();
        require!(
            origin.is_replayable(),
            NotApplicable: "this {} began under another release's rules, so no link can reproduce it; send its file",
            S::KIND.run_noun()
        );
        let mut payload =
            json!({"scenario": *origin.scenario, "tick": run.tick(), "commands": origin.log});
        rewrite_stroke_paths(&mut payload, delta_encode_path);
        let text = payload.to_string();
        require!(
            text.len() <= MAX_TEXT_BYTES,
            LimitExceeded: "the changes are past a link's limit of 1 MiB; send the file"
        );
        let (prefix, model) = (get_link_prefix(S::KIND), origin.model);
        let payload = encode_link_payload(&text, model.into());
        Ok(format!("#{prefix}{LINK_FORMAT}.{model}.{payload}"))
    }

    /// Parses a whole URL, or its fragment.
    pub fn parse(url: &str) -> Result<Self> {
        check_text_size("link", url.len())?;
        let (kind, rest) = split_run_link(url).ok_or_else(|| {
            Error::WrongFileType(
                "this is not a link to a world or a dish: it has no #world= or #dish=".into(),
            )
        })?;
        let mut fields = rest.splitn(3, '.');
        let mut parse_number = || {
            let field = fields.next().filter(|field| !field.is_empty());
            field
                .ok_or_else(create_truncated_error)?
                .parse::<u16>()
                .map_err(|_| create_altered_error())
        };
        let format = parse_number()?;
        require!(
            format <= LINK_FORMAT,
            NewerFormat: "this link has format {format}, from a newer Orgot; this one reads up to format {LINK_FORMAT}"
        );
        let (model, current_model) = (parse_number()?, get_model_version(kind));
        require!(
            model <= current_model,
            NewerFormat: "this link was made by a newer Orgot, with model {model}; this one has model {current_model}"
        );
        let text = decode_link_payload(fields.next().unwrap_or(""), model.into())?;
        let mut payload = json::parse_value("link", &text)?;
        rewrite_stroke_paths(&mut payload, delta_decode_path);
        Ok(Self { kind, model, payload })
    }

    /// Whether the link is to a world or to a dish.
    pub fn kind(&self) -> SimulationKind {
        self.kind
    }

    /// The version of the rules that the link was made under.
    pub fn model(&self) -> u16 {
        self.model
    }

    /// A warning for the user, if the link is from an older model and its run may differ.
    pub fn get_model_warning(&self) -> Option<String> {
        let current_model = get_model_version(self.kind);
        (self.model != current_model).then(|| format!(
            "This link was made with model {}, and this Orgot has model {current_model}. Its scenario and commands are the same, but the run may differ.",
            self.model
        ))
    }

    /// Founds the link's scenario, and begins a seek to its tick, which
    /// [`Timeline::advance_seek`] completes.
    pub fn begin_replay<S: Simulation>(&self) -> Result<Timeline<S>> {
        let mut timeline = Timeline::new(Run::create(self.parse_payload::<S>()?.scenario)?);
        self.begin_seek_in(&mut timeline)?;
        Ok(timeline)
    }

    /// Begins a seek to the link's commands and tick, in a `timeline` of the same scenario.
    pub(crate) fn begin_seek_in<S: Simulation>(&self, timeline: &mut Timeline<S>) -> Result<()> {
        let LinkPayload { commands, tick, .. } = self.parse_payload::<S>()?;
        timeline
            .add_branch_and_begin_seek(commands, tick)
            .map_err(|error| error.with_context("link"))
    }

    fn parse_payload<S: Simulation>(&self) -> Result<LinkPayload<S::Scenario, S::Command>> {
        require!(
            self.kind == S::KIND,
            WrongFileType: "this is a link to a {}, not to a {}",
            self.kind.run_noun(),
            S::KIND.run_noun()
        );
        let payload: LinkPayload<_, _> = json::deserialize_json_value(self.payload.clone())
            .map_err(|error| error.with_context("link"))?;
        require!(
            payload.tick <= MAX_TICK,
            LimitExceeded: "link: {} {} are past the limit of {MAX_TICK}",
            payload.tick,
            S::KIND.ticks_noun()
        );
        let ticks = payload.commands.iter().map(|timed| timed.tick);
        require!(ticks.chain([payload.tick]).is_sorted(), "link: the commands are out of order");
        Ok(payload)
    }
}

/// Replaces the path of each paint command in `payload` with `convert(path)`, unless that is `None`.
fn rewrite_stroke_paths(payload: &mut Value, convert: fn(&[Value]) -> Option<Vec<Value>>) {
    for command in payload.get_mut("commands").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(Value::Array(path)) = command.pointer_mut("/do/paint/path")
            && let Some(converted) = convert(path)
        {
            *path = converted;
        }
    }
}

/// Turns `[x, y]` positions into a flat list of `dx, dy`, which deflates to a third of the size.
fn delta_encode_path(positions: &[Value]) -> Option<Vec<Value>> {
    let coordinates: Vec<i64> = positions
        .iter()
        .flat_map(|position| [0, 1].map(|axis| position[axis].as_i64()))
        .collect::<Option<_>>()?;
    let previous = [0, 0].iter().chain(&coordinates);
    Some(
        coordinates.iter().zip(previous).map(|(value, previous)| json!(value - previous)).collect(),
    )
}

/// Reverses [`delta_encode_path`].
fn delta_decode_path(deltas: &[Value]) -> Option<Vec<Value>> {
    let (mut x, mut y) = (0i64, 0i64);
    let to_position = |[dx, dy]: &[Value; 2]| {
        (x, y) = (x.checked_add(dx.as_i64()?)?, y.checked_add(dy.as_i64()?)?);
        Some(json!([x, y]))
    };
    let (pairs, _) = deltas.as_chunks();
    pairs.iter().map(to_position).collect()
}
