//! Text for LaTeX.

/// Characters that pdfLaTeX has only as commands of mathematics.
const MATHEMATICS: &str = "→to ←leftarrow ↑uparrow ↓downarrow ↔leftrightarrow ⇒Rightarrow ·cdot −hbox{--} \
    ∧wedge ∨vee ⊕oplus ≤leq ≥geq ≠neq ∈in ∪cup ∩cap ∅emptyset ⊥bot ⊤top ∞infty \
    αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho \
    σsigma τtau υupsilon φvarphi χchi ψpsi ωomega \
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega";

/// Text that LaTeX prints as it is.
pub(crate) fn latex_text(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        // Braces keep these from joining into dashes, or from being read as the options of `\\`.
        '-' | '[' | '*' | '`' | '\'' => format!("{{{character}}}"),
        '₀'..='₉' => format!("$_{}$", u32::from(character) - u32::from('₀')),
        _ if character.is_control() => " ".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => match MATHEMATICS.split(' ').find_map(|entry| entry.strip_prefix(character)) {
            Some(command) => format!("$\\{command}$"),
            None => character.to_string(),
        },
    };
    text.chars().map(escape).collect()
}

/// Whether pdfLaTeX prints the character with the T1 encoding. Any other stops it.
pub(super) fn is_printable(character: char) -> bool {
    (character < 'ſ' && !"ĦħĸĿŀŉŦŧ".contains(character)) || "ȘșȚțẞ–—‘’‚“”„†‡•…‰‹›€™".contains(character)
}
