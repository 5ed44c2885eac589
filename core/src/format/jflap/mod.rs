//! The Mealy and Moore machines of JFLAP 7 and 8.

mod records;
mod write;

use records::{Record, Structure, WHOLE};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use write::{write, xml_text};

use super::collector::{Collector, MOORE};
use super::label::read_inputs;
use super::{Position, ReadError, Reading, foreign, quote};
use crate::machine::State;

/// Refuses any type but the two that have outputs.
fn is_moore(text: &str, kind: Option<&(usize, String)>) -> Result<bool, ReadError> {
    let unknown = || ReadError::new("this XML is not a JFLAP file: it has no <type>");
    let (offset, kind) = kind.ok_or_else(|| foreign::xml(text).map_or_else(unknown, foreign::refusal))?;
    let what = match kind.trim_end_matches("_machine") {
        "mealy" => return Ok(false),
        "moore" => return Ok(true),
        "fa" | "fsa" => "a finite automaton",
        "pda" => "a pushdown automaton",
        "turing" => "a Turing machine",
        "re" | "regex" => "a regular expression",
        "grammar" => "a grammar",
        _ => foreign::xml(text).map_or(Ok("something else"), |what| Err(foreign::refusal(what)))?,
    };
    let cause = format!("this JFLAP file has the type {}: {what}, not a Mealy or Moore machine", quote(kind));
    Err(ReadError::new(cause).at_offset(text, *offset))
}

/// Gives each state and its record, by its id.
fn add_states<'a>(
    structure: &'a Structure,
    found: &mut Collector,
) -> Result<FxHashMap<&'a str, (State, &'a Record)>, ReadError> {
    let Structure { states, positions, .. } = structure;
    let names: FxHashSet<&str> =
        states.iter().map(|state| state.text("name")).filter(|name| !name.is_empty()).collect();
    let positions: FxHashMap<&str, &Record> =
        positions.iter().map(|point| (point.text("state"), point)).collect();
    let mut by_id = FxHashMap::default();
    for record in states {
        let id = record.text("id");
        let state =
            found.state(record.offset, if names.len() == states.len() { record.text("name") } else { id })?;
        if by_id.insert(id, (state, record)).is_some() {
            return Err(found.error(record.offset, format!("two states have the id {}", quote(id))));
        }
        let point = positions.get(id).unwrap_or(&record);
        let pixels = |axis| point.text(axis).parse::<f64>().ok().map(|pixels| pixels.round() as i32);
        found.document.set_label(state, record.text("name"));
        found.document.set_position(state, pixels("x").zip(pixels("y")).map(Position::from));
    }
    Ok(by_id)
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut found = Collector::new(text);
    let structure =
        records::parse(text, &found).map_err(|error| foreign::xml(text).map_or(error, foreign::refusal))?;
    let is_moore = is_moore(text, structure.kind.as_ref())?;
    let by_id = add_states(&structure, &mut found)?;
    let state_in = |record: &Record, field| {
        let unknown = || ReadError::new(format!("no state has the id {}", quote(record.text(field))));
        by_id.get(record.text(field)).copied().ok_or_else(|| unknown().at_offset(text, record.offset))
    };
    let outputs: FxHashMap<[&str; 2], &str> = structure
        .outputs
        .iter()
        .map(|own| ([own.text("state"), own.text("input")], own.text("output")))
        .collect();
    let mut first_list = None;
    for record in &structure.transitions {
        let ((from, _), (to, target)) = (state_in(record, "from")?, state_in(record, "to")?);
        let read = record.get("read").unwrap_or(record.text("input"));
        if read.is_empty() {
            return Err(found.error(
                record.offset,
                "this transition has an empty <read/>, but a Mealy machine moves only on an input",
            ));
        }
        let (own, key) = if is_moore {
            (target.get("output"), [record.text("to"), ""])
        } else {
            (record.get("transout"), [record.text("from"), read])
        };
        let output = own.or(outputs.get(&key).copied()).unwrap_or_default();
        let inputs = if record.get(WHOLE).is_some() { vec![read.to_owned()] } else { read_inputs(read) };
        first_list = first_list.or((inputs.len() > 1).then_some(read));
        let pairs: Vec<_> = inputs.into_iter().map(|input| (input, output.to_owned())).collect();
        found.add_label(record.offset, from, &pairs, to)?;
    }
    found.refuse_emptiness()?;
    let marked =
        structure.states.iter().filter(|state| state.get("initial").is_some()).chain(&structure.initial);
    found.start_in(&marked.map(|state| Ok(state_in(state, "id")?.0)).collect::<Result<Vec<_>, ReadError>>()?);
    found.warnings.extend(is_moore.then(|| MOORE.to_owned()));
    found.warnings.extend(
        first_list
            .map(|list| format!("Read {} as a list of inputs, though JFLAP runs it as one.", quote(list))),
    );
    found.finish()
}
