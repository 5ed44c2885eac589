//! The buttons above a figure.

use leptos::prelude::*;

use super::{Figure, later};
use crate::widgets::{IconButton, Menu, icon, when_loaded_with};

#[component]
pub fn FigureTools(
    figure: Figure,
    /// The end of its files' names.
    #[prop(optional)]
    name: &'static str,
    /// The hidden machine is saved as it is defined, with its whole scenario.
    #[prop(optional)]
    is_hidden_machine: bool,
    #[prop(optional)] without_table: bool,
) -> impl IntoView {
    view! {
        <Menu label="Find and filter" icon=icon::FILTER leftwards=true>{when_loaded_with(later::options, figure)}</Menu>
        {(!without_table).then(|| view! {
            <IconButton
                icon=icon::TABLE
                label="Show as a table"
                pressed=figure.shows_table
                on_press=move || figure.shows_table.update(|shows| *shows = !*shows)
            />
        })}
        <Menu label="Export" icon=icon::DOWNLOAD leftwards=true>{when_loaded_with(later::downloads, (figure, name, is_hidden_machine))}</Menu>
    }
}
