//! Which worksheet is being written, what is in it, and handing it out.

use leptos::prelude::*;
use mealyscope::format::limits::PAGES;
use mealyscope::scenario::{Classwork, Exercise, Opened, Tab, Task, Worksheet};

use super::{Author, text_box};
use crate::class::worksheets::link_to;
use crate::files::{Files, Source, file_stem, save_text};
use crate::state::Page;
use crate::widgets::{Copyable, FileButton, Icon, IconButton, Menu, MenuHandle, address_with, icon};

impl Author {
    fn add_exercise(self, task: Task) {
        let Some(machine) = self.open_machine() else { return };
        let mut exercise = Exercise::default();
        (exercise.task, exercise.machine) = (task, machine);
        self.change(|worksheet| worksheet.exercises.push(exercise));
        self.page.set(Some(Page::Exercise(self.worksheet.read_untracked().exercises.len() - 1)));
    }

    fn add_step(self) {
        let Some(mut step) = self.open_scenario() else { return };
        step.scenario.view.tab = Tab::Learn;
        self.change(|worksheet| worksheet.steps.push(step));
        self.page.set(Some(Page::Step(self.worksheet.read_untracked().steps.len() - 1)));
    }
}

#[component]
pub(super) fn Beginning(author: Author, built_in: RwSignal<Vec<Worksheet>>) -> impl IntoView {
    let card = move |&task: &Task| {
        view! { <button class="menu-item card-button" on:click=move |_| author.add_exercise(task)><strong>{task.title()}</strong><span>{task.summary()}</span></button> }
    };
    view! {
        <section class="pane catalogue" aria-label="Tasks">
            <h2>{move || if author.workspace.is_covered.get() { "Pick a task".to_owned() } else { format!("Pick a task for “{}”", author.workspace.heading.get().0) }}</h2>
            <p>"The exercise takes a copy of the machine that is open. For another, use Samples, Open or New at the top: your worksheet stays as it is."</p>
            <div class="cards">{Task::ALL.iter().map(card).collect_view()}</div>
            <h2>"Or start from the ready lab"</h2>
            <div class="cards">
                {move || built_in.get().pop().map(|lab| view! {
                    <button class="menu-item card-button" on:click=move |_| author.adopt(lab.clone())>
                        <strong>"Use the ready lab"</strong>
                        <span>"Six exercises with hints and budgets. Hand it out as it is, or change it: students can open it here too, and see its machines."</span>
                    </button>
                })}
            </div>
        </section>
    }
}

#[component]
fn Others(author: Author, built_in: RwSignal<Vec<Worksheet>>) -> impl IntoView {
    let (menu, files) = (MenuHandle::current(), Files::current());
    let item = move |title: String, act: Box<dyn Fn()>| {
        view! { <button class="menu-item" on:click=move |_| { act(); menu.close() }>{title}</button> }
    };
    let own = author.worksheets.all.get_untracked().into_iter();
    let own = own.map(|(id, worksheet)| {
        item(worksheet.shown_title().to_owned(), Box::new(move || author.show(id.clone())))
    });
    let copies = move || {
        built_in
            .get()
            .into_iter()
            .rev()
            .map(|worksheet| item(worksheet.title.clone(), Box::new(move || author.adopt(worksheet.clone()))))
            .collect_view()
    };
    let open = move |file| {
        menu.close();
        files.read(Source::File(file), move |Opened { scenario, .. }| match scenario.classwork {
            Some(classwork) => author.adopt(classwork.worksheet),
            None => author.workspace.complain("That file is not a worksheet or a lesson.".to_owned()),
        })
    };
    view! {
        <div class="downloads">
            {item("A new worksheet".to_owned(), Box::new(move || author.show(String::new())))}
            <FileButton label="Open a worksheet or lesson file" class="button" on_file=open />
            {(own.len() > 0).then(|| view! { <h3>"Mine"</h3> })}
            {own.collect_view()}
            <h3>"Start from a copy of"</h3>
            {copies}
        </div>
    }
}

#[component]
fn Entry(
    author: Author,
    page: Page,
    title: String,
    deleted: RwSignal<Option<(String, Worksheet)>>,
) -> impl IntoView {
    let (Page::Step(at) | Page::Exercise(at)) = page;
    let move_up = move || {
        author.change(|worksheet| {
            if page == Page::Step(at) {
                worksheet.steps.swap(at - 1, at)
            } else {
                worksheet.exercises.swap(at - 1, at)
            }
        });
        author.page.set(Some(if page == Page::Step(at) {
            Page::Step(at - 1)
        } else {
            Page::Exercise(at - 1)
        }));
    };
    let delete = move || {
        deleted.set(Some((author.id.get_untracked(), author.worksheet.get_untracked())));
        author.page.set(None);
        author.change(|worksheet| {
            if page == Page::Step(at) {
                drop(worksheet.steps.remove(at))
            } else {
                drop(worksheet.exercises.remove(at))
            }
        });
    };
    let is_faulty =
        move || page == Page::Exercise(at) && author.checks.read().get(at).is_some_and(Result::is_err);
    view! {
        <li>
            <button class="tab" class:refusal=is_faulty aria-pressed=move || (author.page.get() == Some(page)).to_string() on:click=move |_| author.page.set(Some(page))><span>{title}</span></button>
            <IconButton icon=icon::UP label="Move earlier" disabled=at == 0 on_press=move_up />
            <IconButton icon=icon::TRASH label="Delete" on_press=delete />
        </li>
    }
}

#[component]
fn HandingOut(author: Author) -> impl IntoView {
    let link = Memo::new(move |_| match author.checks.read().iter().position(Result::is_err) {
        Some(at) => Err(format!("There is no link while exercise {} cannot be set.", at + 1)),
        None => link_to(&author.worksheet.read())
            .map(|link| address_with(&link))
            .map_err(|error| format!("There is no link: {error}.")),
    });
    let save = move |_| {
        let worksheet = author.worksheet.get_untracked();
        save_text(
            &format!("{}.json", file_stem(worksheet.shown_title())),
            &Classwork::of(worksheet).into_scenario().to_json(),
        );
    };
    view! {
        <section aria-label="Handing out">
            <h3>"Link for students"</h3>
            <Show when=move || link.read().is_ok() fallback=move || view! { <p class="refusal">{move || link.get().err()}</p> }>
                <Copyable label="Link for students" text=Signal::derive(move || link.get().unwrap_or_default()) />
            </Show>
            <p class="notice">"A link is not a secret. An exercise never shows its covered machine, but the link holds it, and a determined student can get it out. Use this for practice and labs, not for exams."</p>
            <button on:click=save><Icon path=icon::DOWNLOAD />"Save as a file"</button>
            <p class="hint">"Your worksheets are kept in this browser only; the file lets you change one elsewhere. Once it is handed out, change only its wording: work on other machines or rules is not marked."</p>
        </section>
    }
}

#[component]
pub(super) fn Outline(author: Author, built_in: RwSignal<Vec<Worksheet>>) -> impl IntoView {
    let (worksheet, deleted) = (author.worksheet, RwSignal::new(None::<(String, Worksheet)>));
    let entries = Memo::new(move |_| {
        let worksheet = worksheet.read();
        let steps = worksheet
            .steps
            .iter()
            .enumerate()
            .map(|(at, step)| (Page::Step(at), format!("Step {}: {}", at + 1, step.title)));
        let exercises = worksheet
            .exercises
            .iter()
            .enumerate()
            .map(|(at, own)| (Page::Exercise(at), format!("{}. {}", at + 1, own.shown_title())));
        steps.chain(exercises).collect::<Vec<_>>()
    });
    let is_full = move || entries.read().len() >= PAGES.most();
    let delete = move || {
        deleted.set(Some((author.id.get_untracked(), worksheet.get_untracked())));
        author.worksheets.delete(&author.id.get_untracked());
        author.show(String::new());
    };
    let undo = move |_| {
        _ = deleted.write().take().map(|(id, worksheet)| author.show(author.worksheets.put(&id, worksheet)))
    };
    // Undoing would also take back whatever has been written since.
    Effect::watch(move || author.page.get(), move |page, _, _| _ = page.map(|_| deleted.set(None)), false);
    view! {
        <aside class="sidebar" aria-label="The worksheet">
            <section class="contents">
                <div class="row">
                    <Menu label="Worksheets"><Others author built_in /></Menu>
                    <IconButton icon=icon::TRASH label="Delete this worksheet" disabled=Signal::derive(move || author.id.read().is_empty()) on_press=delete />
                </div>
                <p class="notice" hidden=move || deleted.read().is_none()>"Deleted."<button class="link" on:click=undo>"Undo"</button></p>
                {move || author.worksheets.trouble.get().map(|cause| view! { <p class="refusal" role="alert">{format!("This worksheet is not saved: {cause}. Save it as a file before you leave this screen.")}</p> })}
                {text_box("Title of the worksheet", 1, move || worksheet.read().title.clone(), move |text| author.change(|own| own.title = text))}
                <ol aria-label="Steps and exercises">{move || entries.get().into_iter().map(|(page, title)| view! { <Entry author page title deleted /> }).collect_view()}</ol>
                <div class="row">
                    <button disabled=is_full on:click=move |_| author.page.set(None)><Icon path=icon::PLUS />"Exercise"</button>
                    <button disabled=is_full title="The open scenario at its present step, with your words beside it" on:click=move |_| author.add_step()><Icon path=icon::PLUS />"Lesson step"</button>
                </div>
            </section>
            <Show when=move || !entries.read().is_empty()><HandingOut author /></Show>
        </aside>
    }
}
