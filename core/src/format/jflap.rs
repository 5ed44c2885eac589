//! JFLAP's XML files of the types `mealy` and `moore`.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};
use rustc_hash::{FxHashMap, FxHashSet};

use super::collector::{Collector, MOORE};
use super::error::quote;
use super::{Document, Position, ReadError, Reading, Written, limits};
use crate::machine::Transition;

/// A state or a transition: its attributes and the text of its children.
struct Record {
    offset: usize,
    fields: Vec<(&'static str, String)>,
}

const FIELDS: [&str; 10] = ["id", "name", "x", "y", "initial", "output", "from", "to", "read", "transout"];

impl Record {
    fn set(&mut self, name: &str, text: &str) {
        let known = FIELDS.iter().find(|field| field.eq_ignore_ascii_case(name));
        self.fields.extend(known.map(|&field| (field, text.trim().to_owned())));
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, text)| text.as_str())
    }

    fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }
}

#[derive(Default)]
struct Structure {
    kind: Option<(usize, String)>,
    states: Vec<Record>,
    transitions: Vec<Record>,
}

fn parse(text: &str, found: &Collector) -> Result<Structure, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut structure, mut record, mut content, mut depth) =
        (Structure::default(), None::<Record>, String::new(), 0);
    loop {
        let offset = reader.buffer_position() as usize;
        let malformed =
            |cause: &dyn std::fmt::Display| found.error(offset, format!("the XML is malformed: {cause}"));
        match reader.read_event().map_err(|error| malformed(&error))? {
            Event::Start(tag) => {
                depth += 1;
                limits::NESTING.check(depth)?;
                content.clear();
                if ["state", "transition"].contains(&&*tag.local_name().as_ref().to_ascii_lowercase()) {
                    let record = record.insert(Record { offset, fields: Vec::new() });
                    for attribute in tag.attributes().with_checks(false) {
                        let attribute = attribute.map_err(|error| malformed(&error))?;
                        let value = attribute
                            .normalized_value(XmlVersion::Implicit1_0)
                            .map_err(|error| malformed(&error))?;
                        record.set(attribute.key.as_ref(), &value);
                    }
                }
            }
            Event::Text(piece) => content += &piece.xml10_content(),
            Event::CData(piece) => content += &piece.xml10_content(),
            Event::GeneralRef(name) => {
                content += &quick_xml::escape::unescape(&format!("&{};", &*name))
                    .map_err(|error| malformed(&error))?;
            }
            Event::End(tag) => {
                depth -= 1;
                match (&*tag.local_name().as_ref().to_ascii_lowercase(), &mut record) {
                    ("type", None) => structure.kind = Some((offset, content.trim().to_ascii_lowercase())),
                    ("state", _) => structure.states.extend(record.take()),
                    ("transition", _) => structure.transitions.extend(record.take()),
                    (name, Some(record)) => record.set(name, &content),
                    _ => {}
                }
                content.clear();
                limits::STATES.check(structure.states.len())?;
                limits::TRANSITIONS.check(structure.transitions.len())?;
            }
            Event::Eof if depth > 0 => return Err(malformed(&"the file ends before its elements do")),
            Event::Eof => return Ok(structure),
            _ => {}
        }
    }
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut found = Collector::new(text);
    let Structure { kind, states, transitions } = parse(text, &found)?;
    let (offset, kind) = kind.ok_or(ReadError::new("this XML is not a JFLAP file: it has no <type>"))?;
    if !["mealy", "moore"].contains(&&*kind) {
        let known =
            [("fa", "a finite automaton"), ("pda", "a pushdown automaton"), ("turing", "a Turing machine")];
        let what = known.iter().find(|(name, _)| *name == kind).map_or("something else", |(_, what)| what);
        return Err(found.error(
            offset,
            format!("this JFLAP file has the type {}: {what}, not a Mealy or Moore machine", quote(&kind)),
        ));
    }
    let names: FxHashSet<&str> =
        states.iter().map(|state| state.text("name")).filter(|name| !name.is_empty()).collect();
    let (mut by_id, mut marked) = (FxHashMap::default(), Vec::new());
    for record in &states {
        let id = record.text("id");
        let state =
            found.state(record.offset, if names.len() == states.len() { record.text("name") } else { id })?;
        if by_id.insert(id, (state, record.text("output"))).is_some() {
            return Err(found.error(record.offset, format!("two states have the id {}", quote(id))));
        }
        let pixels = |axis| record.text(axis).parse::<f64>().ok().map(|pixels| pixels.round() as i32);
        found.document.set_label(state, record.text("name"));
        found.document.set_position(state, pixels("x").zip(pixels("y")).map(Position::from));
        marked.extend(record.get("initial").map(|_| state));
    }
    for record in &transitions {
        let [from, to] = ["from", "to"].map(|end| {
            let unknown =
                || found.error(record.offset, format!("no state has the id {}", quote(record.text(end))));
            by_id.get(record.text(end)).copied().ok_or_else(unknown)
        });
        let ((from, _), (to, moore_output)) = (from?, to?);
        if record.text("read").is_empty() {
            return Err(found.error(
                record.offset,
                "this transition has an empty <read/>, but a Mealy machine moves only on an input",
            ));
        }
        found.add(
            record.offset,
            from,
            record.text("read"),
            if kind == "moore" { moore_output } else { record.text("transout") },
            to,
        )?;
    }
    found.refuse_emptiness()?;
    found.start_in(&marked);
    found.warnings.extend((kind == "moore").then(|| MOORE.to_owned()));
    found.finish()
}

/// Text as XML 1.0 holds it, in an element or an attribute. What it cannot hold becomes U+FFFD.
pub(crate) fn xml_text(text: &str) -> String {
    let escaped = quick_xml::escape::escape(text).replace(is_beyond_xml, "\u{fffd}");
    escaped.replace('\n', "&#10;").replace('\r', "&#13;").replace('\t', "&#9;")
}

fn is_beyond_xml(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

/// JFLAP needs a position for every state.
pub(crate) fn write(document: &Document, positions: &[Position]) -> Written {
    let mut text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<structure>\n  <type>mealy</type>\n  <automaton>\n"
            .to_owned();
    // JFLAP cannot scroll to negative coordinates.
    let shift = [0, 1].map(|axis| {
        positions
            .iter()
            .map(|p| i64::from(p[axis]))
            .min()
            .filter(|&least| least < 20)
            .map_or(0, |least| 80 - least)
    });
    let names = document.shown_names();
    for (id, (name, position)) in names.iter().zip(positions).enumerate() {
        let [x, y] = [0, 1].map(|axis| i64::from(position[axis]) + shift[axis]);
        let initial = if id == document.initial().index() { "<initial/>" } else { "" };
        text += &format!(
            "    <state id=\"{id}\" name=\"{}\"><x>{x}.0</x><y>{y}.0</y>{initial}</state>\n",
            xml_text(name)
        );
    }
    for &Transition { from, input, output, to } in document.transitions() {
        let [input, output] =
            [document.inputs().text(input.index()), document.outputs().text(output.index())].map(xml_text);
        let [from, to] = [from.index(), to.index()];
        text += &format!(
            "    <transition><from>{from}</from><to>{to}</to><read>{input}</read><transout>{output}</transout></transition>\n"
        );
    }
    let mut texts = names.iter().copied().chain(document.inputs().iter()).chain(document.outputs().iter());
    let unfit = texts.find(|text| text.contains(is_beyond_xml));
    let unfit = unfit.map(|text| {
        format!("XML cannot hold the control characters in {}, so they are replaced.", quote(text))
    });
    let losses = unfit.into_iter().chain(document.unused_inputs_loss("JFLAP")).collect();
    Written { text: text + "  </automaton>\n</structure>\n", losses }
}
