//! Numbers in sentences.

/// Writes `12345` as `12,345`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Writes `1 state` or `2 states`.
pub fn count(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

/// Writes an estimate to two figures: `about 12,000`, or `about 1.2e15` where it is very large.
pub fn roughly(number: f64) -> String {
    match number {
        ..1e12 => {
            let unit = 10_u64.pow((number as u64).checked_ilog10().unwrap_or(0).saturating_sub(1));
            format!("about {}", grouped((number as u64 + unit / 2) / unit * unit))
        }
        ..1e300 => format!("about {number:.1e}"),
        _ => "more than 1e300".to_owned(),
    }
}
