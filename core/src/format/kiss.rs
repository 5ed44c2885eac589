//! KISS2: rows of input bits, state, next state and output bits.

use rustc_hash::FxHashMap;

use super::collector::{Collector, lines};
use super::error::quote;
use super::{Document, ReadError, Reading, Written, limits};
use crate::machine::{State, Transition};

/// Starts a comment that says which symbol a code stands for, as in `# name input 01 "coin"`.
const LEGEND: &str = "# name ";

fn is_cube(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| matches!(c, '0' | '1' | '-'))
}

/// `ANY` is another way to write `*`.
fn state_field(text: &str) -> &str {
    if text == "ANY" { "*" } else { text }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split('#').next().unwrap_or_default().split_whitespace()
}

pub(super) fn recognises(line: &str) -> bool {
    const HEADERS: [&str; 7] = [".i", ".o", ".p", ".s", ".r", ".start_kiss", ".model"];
    match fields(line).take(5).collect::<Vec<_>>()[..] {
        [input, _, _, output] if is_cube(input) && is_cube(output) => true,
        [first, ..] => HEADERS.contains(&&*first.to_ascii_lowercase()),
        [] => false,
    }
}

struct Row<'a> {
    offset: usize,
    cube: &'a str,
    from: &'a str,
    to: &'a str,
    output: &'a str,
}

#[derive(Default)]
struct Parsed<'a> {
    rows: Vec<Row<'a>>,
    /// Each header's offset and value, by its letter.
    headers: FxHashMap<char, (usize, &'a str)>,
    /// The symbols of codes, by kind and code.
    legend: FxHashMap<(&'a str, &'a str), String>,
}

fn parse<'a>(text: &'a str, found: &Collector) -> Result<Parsed<'a>, ReadError> {
    let mut parsed = Parsed::default();
    let is_wrapped = lines(text).any(|(_, line)| line.eq_ignore_ascii_case(".start_kiss"));
    let mut is_inside = !is_wrapped;
    for (offset, line) in lines(text) {
        if let Some([kind, code, name]) =
            line.strip_prefix(LEGEND).map(|rest| rest.splitn(3, ' ').collect::<Vec<_>>()).as_deref()
        {
            parsed.legend.extend(serde_json::from_str(name).ok().map(|name| ((*kind, *code), name)));
        }
        match fields(line).take(5).collect::<Vec<_>>()[..] {
            [] => {}
            [header, ref values @ ..] if header.starts_with('.') => {
                match (&*header.to_ascii_lowercase(), values) {
                    (".start_kiss", _) => is_inside = true,
                    (".e" | ".end" | ".end_kiss", _) => break,
                    (short @ (".i" | ".o" | ".p" | ".s" | ".r"), [value, ..]) => {
                        parsed.headers.insert(char::from(short.as_bytes()[1]), (offset, value));
                    }
                    _ => {}
                }
            }
            _ if !is_inside => {}
            [cube, from, to, output] if is_cube(cube) => {
                parsed.rows.push(Row { offset, cube, from: state_field(from), to: state_field(to), output })
            }
            [cube, from, to]
                if is_cube(cube) && parsed.headers.get(&'o').is_some_and(|header| header.1 == "0") =>
            {
                parsed.rows.push(Row {
                    offset,
                    cube,
                    from: state_field(from),
                    to: state_field(to),
                    output: "",
                });
            }
            _ => {
                return Err(
                    found.error(offset, "a row needs input bits, a state, a next state and output bits")
                );
            }
        }
        limits::TRANSITIONS.check(parsed.rows.len())?;
    }
    Ok(parsed)
}

impl<'a> Parsed<'a> {
    fn name<'b>(&'b self, kind: &'a str, code: &'a str) -> &'b str {
        self.legend.get(&(kind, code)).map_or(code, String::as_str)
    }

    fn count(&self, header: char, found: &Collector) -> Result<Option<usize>, ReadError> {
        let parse = |&(offset, value): &(usize, &str)| {
            value
                .parse()
                .map_err(|_| found.error(offset, format!(".{header} needs a number, not {}", quote(value))))
        };
        self.headers.get(&header).map(parse).transpose()
    }

    /// The input and output widths, which every row must have.
    fn input_width(&self, found: &Collector) -> Result<usize, ReadError> {
        let first = self.rows.first().ok_or(ReadError::new("the file has no transitions"))?;
        let inputs = self.count('i', found)?.unwrap_or(first.cube.len());
        let outputs = self.count('o', found)?.unwrap_or(first.output.chars().count());
        if inputs > limits::INPUTS.most().ilog2() as usize {
            let most = crate::wording::grouped(limits::INPUTS.most() as u64);
            let cause =
                format!("too large: {inputs} input bits make 2^{inputs} inputs, and the limit is {most}");
            return Err(found.error(self.headers.get(&'i').map_or(first.offset, |header| header.0), cause));
        }
        match self.rows.iter().find(|row| row.cube.len() != inputs || row.output.chars().count() != outputs) {
            Some(row) => Err(found.error(
                row.offset,
                format!("this row should have {inputs} input bits and {outputs} output bits"),
            )),
            None => Ok(inputs),
        }
    }
}

/// The numbers whose bits fit `cube`, in order.
fn expand(cube: &str) -> Vec<usize> {
    cube.chars().fold(vec![0], |numbers, bit| {
        let bits: &[usize] = if bit == '-' { &[0, 1] } else { &[usize::from(bit == '1')] };
        numbers.iter().flat_map(|number| bits.iter().map(move |bit| 2 * number + bit)).collect()
    })
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut found = Collector::new(text);
    let parsed = parse(text, &found)?;
    let width = parsed.input_width(&found)?;
    let codes: Vec<String> = (0..1_usize << width).map(|number| format!("{number:0width$b}")).collect();
    let has_legend = parsed.legend.keys().any(|&(kind, _)| kind == "input");
    for code in codes.iter().filter(|code| !has_legend || parsed.legend.contains_key(&("input", code))) {
        found.input(0, parsed.name("input", code))?;
    }
    let names = || {
        parsed
            .rows
            .iter()
            .map(|row| (row.offset, row.from))
            .chain(parsed.rows.iter().map(|row| (row.offset, row.to)))
    };
    for (offset, name) in names().filter(|&(_, name)| name != "*") {
        found.state(offset, parsed.name("state", name))?;
    }
    let state_count = found.document.states().len();
    let rows = || parsed.rows.iter().filter(|row| row.to != "*");
    let size = |row: &Row| (if row.from == "*" { state_count } else { 1 }) << row.cube.matches('-').count();
    limits::TRANSITIONS.check(rows().map(size).fold(0, usize::saturating_add))?;
    for row in rows() {
        let to = found.state(row.offset, parsed.name("state", row.to))?;
        let sources = match row.from {
            "*" => State::first(state_count).collect(),
            name => vec![found.state(row.offset, parsed.name("state", name))?],
        };
        let numbers = expand(row.cube);
        for (from, &number) in
            sources.into_iter().flat_map(|from| numbers.iter().map(move |number| (from, number)))
        {
            found.add(
                row.offset,
                from,
                parsed.name("input", &codes[number]),
                parsed.name("output", row.output),
                to,
            )?;
        }
    }
    if let Some(&(offset, name)) = parsed.headers.get(&'r') {
        let initial = found.document.states().find(parsed.name("state", name));
        let initial = initial
            .ok_or_else(|| found.error(offset, format!("the initial state {} is in no row", quote(name))))?;
        found.document.set_initial(State::new(initial));
    }
    for (header, noun, actual) in [('p', "rows", parsed.rows.len()), ('s', "states", state_count)] {
        if let Some(declared) = parsed.count(header, &found)?.filter(|&declared| declared != actual) {
            found.warnings.push(format!("The header announces {declared} {noun}, but there are {actual}."));
        }
    }
    found.finish()
}

/// Symbols that KISS2 cannot hold are numbered, with their text in comments.
pub(crate) fn write(document: &Document) -> Written {
    let mut legend = String::new();
    let mut coded = Vec::new();
    let mut encode =
        |kind: &'static str, texts: Vec<&str>, fit: bool| -> Vec<String> {
            if fit {
                return texts.into_iter().map(str::to_owned).collect();
            }
            coded.push(format!("{kind}s"));
            let width = texts.len().next_power_of_two().ilog2().max(1) as usize;
            let code = |at: usize| if kind == "state" { format!("s{at}") } else { format!("{at:0width$b}") };
            legend.extend(texts.iter().enumerate().map(|(at, &text)| {
                format!("{LEGEND}{kind} {} {}\n", code(at), serde_json::Value::from(text))
            }));
            (0..texts.len()).map(code).collect()
        };
    let (inputs, outputs, names): (Vec<&str>, Vec<&str>, _) =
        (document.inputs().iter().collect(), document.outputs().iter().collect(), document.shown_names());
    let are_cubes = |texts: &[&str]| texts.iter().all(|text| is_cube(text) && text.len() == texts[0].len());
    let are_all_codes = are_cubes(&inputs)
        && inputs.iter().all(|input| {
            !input.contains('-')
                && inputs.len().is_power_of_two()
                && inputs.len().ilog2() as usize == input.len()
        });
    let are_words = names.iter().all(|name| {
        !name.is_empty()
            && state_field(name) != "*"
            && name.chars().all(|c| c.is_ascii_graphic() && !"#*".contains(c))
    });
    let outputs_fit = are_cubes(&outputs);
    let (inputs, outputs, names) = (
        encode("input", inputs, are_all_codes),
        encode("output", outputs, outputs_fit),
        encode("state", names, are_words),
    );
    let [input_width, output_width] = [&inputs, &outputs].map(|codes| codes.first().map_or(1, String::len));
    let row = |&Transition { from, input, output, to }: &Transition| {
        format!(
            "{} {} {} {}\n",
            inputs[input.index()],
            names[from.index()],
            names[to.index()],
            outputs[output.index()]
        )
    };
    let lone_row = |state: State| {
        format!("{} {} * {}\n", "-".repeat(input_width), names[state.index()], "-".repeat(output_width))
    };
    let rows: Vec<String> = document
        .transitions()
        .iter()
        .map(row)
        .chain(document.lone_states().into_iter().map(lone_row))
        .collect();
    let (states, initial) = (names.len(), &names[document.initial().index()]);
    let header =
        format!(".i {input_width}\n.o {output_width}\n.p {}\n.s {states}\n.r {initial}\n", rows.len());
    let loss = format!(
        "KISS2 cannot hold some of this text, so the {} are numbered. Comments name them, which other tools ignore.",
        coded.join(" and the ")
    );
    Written {
        text: format!("{legend}{header}{}.e\n", rows.concat()),
        losses: (!coded.is_empty()).then_some(loss).into_iter().collect(),
    }
}
