//! Shapes of one kind. A step changes the classes of a few, and drawing all again for that would take too long.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::svg;
use mealyscope::diagram::Drawing;

use super::Figure;
use super::shapes::Marks;

#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub group: NodeRef<svg::G>,
    marks: Memo<Marks>,
    classes: fn(&Marks, &Drawing) -> Vec<String>,
    drawn: StoredValue<(Arc<Drawing>, Vec<String>)>,
}

impl Layer {
    pub fn new(marks: Memo<Marks>, classes: fn(&Marks, &Drawing) -> Vec<String>) -> Self {
        let layer = Self { group: NodeRef::new(), marks, classes, drawn: StoredValue::default() };
        Effect::new(move || layer.mark(&marks.read()));
        layer
    }

    fn mark(self, marks: &Marks) {
        let Some(shapes) = self.group.get_untracked().map(|group| group.children()) else { return };
        let (drawing, before) = &mut *self.drawn.write_value();
        let now = (self.classes)(marks, drawing);
        for (at, class) in now.iter().enumerate().filter(|&(at, class)| before[at] != *class) {
            shapes.item(at as u32).map(|shape| shape.set_attribute("class", class));
        }
        *before = now;
    }

    /// What is to be drawn now, with each shape's class. Shapes that stay have theirs already.
    pub fn begin(self, figure: Figure) -> (Arc<Drawing>, Vec<String>) {
        let (drawing, marks) = (figure.drawing.get(), self.marks.read_untracked());
        self.mark(&marks);
        self.drawn.set_value((drawing.clone(), (self.classes)(&marks, &drawing)));
        self.drawn.get_value()
    }
}
