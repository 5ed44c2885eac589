//! The pane below the diagrams: the learner's own structure, or the black box to try by hand.

use leptos::prelude::*;
use mealyscope::run::{Picture, TreesView};

use super::bits::{Bits, BitsTools};
use super::console::Console;
use super::map::{Map, MapTools};
use super::table::{Table, TableTools};
use super::tape::{Signatures, Tape, TapeTools};
use super::trees::{Notes, Trees};
use crate::state::Workspace;
use crate::widgets::{IconButton, Pane, icon};

#[component]
pub fn Structure() -> impl IntoView {
    let workspace @ Workspace { player, .. } = Workspace::current();
    let table = player.part(|frame| match &frame.picture {
        Picture::Table(table) | Picture::Tables(Some(table), _) => Some(table.clone()),
        _ => None,
    });
    let tape = player.part(|frame| frame.tape.clone());
    let bits =
        player.part(|frame| if let Picture::Bits(bits) = &frame.picture { Some(bits.clone()) } else { None });
    let map =
        player.part(|frame| if let Picture::Map(map) = &frame.picture { Some(map.clone()) } else { None });
    let trees = player
        .part(|frame| if let Picture::Trees(trees) = &frame.picture { Some(trees.clone()) } else { None });
    let notes = player.part(|frame| match &frame.picture {
        Picture::Trees(TreesView { notes, .. }) | Picture::Tables(_, notes) => Some(notes.clone()),
        _ => None,
    });
    let wants_console = RwSignal::new(false);
    // Under the cover the console takes the hidden machine's place.
    let shows_console = Memo::new(move |_| wants_console.get() && !workspace.is_opaque());
    let tab = move |is_console: bool, title: Signal<&'static str>| {
        view! {
            <button class="tab" aria-pressed=move || (shows_console.get() == is_console).to_string() on:click=move |_| wants_console.set(is_console)>
                {title}
            </button>
        }
    };
    let title = player.part(|frame| match frame.picture {
        Picture::Signatures(..) => Some("Tape"),
        Picture::Tables(..) => Some("Tape and tables"),
        Picture::Trees(_) if frame.tape.is_some() => Some("Tape and trees"),
        Picture::Trees(_) => Some("The learner's tree"),
        Picture::Bits(_) => Some("One automaton per bit"),
        Picture::Map(_) => Some("The scout's map"),
        _ => None,
    });
    let title = Signal::derive(move || title.get().unwrap_or("Observation table"));
    let header = move || {
        view! {
            <h2>{tab(false, title)}{move || (!workspace.is_opaque()).then(|| tab(true, "Send inputs by hand".into()))}</h2>
            <Show when=move || !shows_console.get()>
                <TableTools table />
                <TapeTools tape />
                <BitsTools bits />
                <MapTools map />
            </Show>
            <IconButton icon=icon::COLUMNS label="Beside the diagrams" pressed=workspace.is_structure_beside on_press=move || workspace.move_structure() />
        }
    };
    view! {
        <Pane label="The learner's structure" class="structure" header>
            <Show when=move || !shows_console.get() fallback=Console>
                <Tape tape />
                <div class="structures">
                    <Table table />
                    <Bits bits />
                    <Map map />
                    <Trees trees />
                    <Signatures />
                    <Notes notes />
                </div>
            </Show>
        </Pane>
    }
}
