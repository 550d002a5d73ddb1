//! Arrays that are too short, or lack the dimensions for blue, and what C and C++ leave undefined.

use super::Finder;
use crate::repair::Step;
use crate::repair::landmarks::is_visited;
use crate::source::{Kind, Node, Slot};

/// A row of ten squares, and the zero that ends it.
const BOARD_ROOM: i64 = 11;
/// For a floor's rows, its halves in a row, its tiles, and its halves.
const FLOOR_ROOMS: [i64; 4] = [505, 1005, 250_005, 500_005];

impl<'a> Finder<'a> {
    pub(super) fn enlarge_arrays(&mut self) {
        let sizes: Vec<_> =
            self.code.root.inwards().filter(|it| it.slot() == Slot::Size).map(Node::bare).collect();
        let mut everywhere = Vec::new();
        for array in sizes.chunk_by(|one, other| one.statement() == other.statement()) {
            let steps: Vec<_> = array.iter().filter_map(|&size| self.enlarged(size, 0)).collect();
            everywhere.extend(steps.clone());
            self.add(3, steps);
            for step in array.iter().filter_map(|&size| self.enlarged(size, 1)).collect::<Vec<_>>()
            {
                self.add(3, [step]);
            }
        }
        self.add(3, everywhere);
        self.widen_visited();
        self.define_the_undefined();
    }

    /// To the room that it falls just short of, or to the `further` one after that.
    fn enlarged(&self, size: Node<'a>, further: usize) -> Option<Step<'a>> {
        let number = self.code.number(size).filter(|&number| number > 6)?;
        let rooms = if self.is_about_boards() { &[BOARD_ROOM][..] } else { &FLOOR_ROOMS };
        let room = rooms.iter().filter(|&&room| room > number).nth(further)?;
        Some(Step::replace(size, room.to_string()))
    }

    /// `seen[rx][ry]` becomes `seen[rx][ry][bx][by]`, everywhere.
    fn widen_visited(&mut self) {
        let cells = self.code.root.all(Kind::Index).filter(|it| it.slot() != Slot::Object);
        let cells: Vec<_> =
            cells.filter(|it| is_visited(it.indexed().0) && it.indexed().1.len() == 2).collect();
        let mut names: Vec<_> = cells.iter().map(|cell| cell.indexed().0.text()).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            let widened = |cell: &Node<'a>| {
                let blue: Option<Vec<_>> =
                    cell.indexed().1.into_iter().map(|it| self.said_of_blue(it)).collect();
                Some(Step::replace(*cell, format!("{}[{}]", cell.text(), blue?.join("]["))))
            };
            let uses = cells.iter().filter(|cell| cell.indexed().0.text() == name);
            let Some(mut steps) = uses.map(widened).collect::<Option<Vec<_>>>() else { continue };
            let places = self
                .code
                .root
                .inwards()
                .filter(|it| it.text() == name && it.parts().next().is_none());
            steps.extend(places.flat_map(|place| self.doubled_dimensions(place)));
            self.add(2, steps);
        }
    }

    /// The steps that give an array of two dimensions four, where `name` declares or creates it.
    fn doubled_dimensions(&self, name: Node<'a>) -> Vec<Step<'a>> {
        let Some(statement) = name.statement() else { return Vec::new() };
        let is_setting = |it: &Node| matches!(it.kind(), Kind::Declarator | Kind::Assignment);
        let Some(setting) = name.outwards().skip(1).take_while(is_setting).last() else {
            return Vec::new();
        };
        let mut steps = Vec::new();
        let sizes: Vec<_> = setting.inwards().filter(|it| it.slot() == Slot::Size).collect();
        if let [rows, columns] = sizes[..] {
            let [rows, bare] = [rows, columns].map(|size| size.bare().text());
            steps.push(Step::replace(columns.bare(), format!("{bare}][{rows}][{bare}")));
        }
        let brackets =
            statement.inwards().find(|it| it.text() == "[][]" && name.is(Kind::Declared));
        steps.extend(brackets.map(|brackets| Step::replace(brackets, "[][][][]")));
        // A comprehension takes itself for its innermost value.
        let made = setting.child(Slot::Right).filter(|made| made.text().contains(" for "));
        if let Some((made, value)) = made.and_then(|made| {
            Some((made, made.inwards().find(|it| it.is(Kind::Truth) || it.is(Kind::Number))?))
        }) {
            let row = value.outwards().nth(2).filter(|row| row.is(Kind::Binary));
            steps.push(match row.and_then(Node::sides) {
                Some([_, count]) => Step::replace(
                    row.unwrap_or(value),
                    format!("[{} for _ in range({})]", made.text(), count.text()),
                ),
                None => Step::replace(value, made.text()),
            });
        }
        steps
    }

    /// A `return` at a function's end, and a zero in a variable. Only a defect makes these cheap.
    fn define_the_undefined(&mut self) {
        let Some(zero) = self.code.dialect.unset_local else { return };
        for function in self.code.root.all(Kind::Function) {
            let Some(kind) = function.child(Slot::Type).filter(|it| it.text() != "void") else {
                continue;
            };
            let last = function.child(Slot::Body).and_then(|body| body.steps().pop());
            if function.function_name() == "main" {
            } else if function.all(Kind::Return).all(|it| it.parts().next().is_none()) {
                self.replace(2, kind, "void");
            } else if let Some(last) = last.filter(|last| !last.is(Kind::Return)) {
                [self.failure(), 0]
                    .iter()
                    .for_each(|it| self.add(2, [Step::after(last, format!("return {it};"))]));
            }
            for local in function.all(Kind::Declared).filter(|it| it.has_parent(Kind::Declaration))
            {
                self.replace(4, local, format!("{}{zero}", local.text()));
            }
        }
    }
}
