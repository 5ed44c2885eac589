//! Shortest words that tell two states apart.

use petgraph::unionfind::UnionFind;

use super::{Input, Mealy, State, Word};

impl Mealy {
    /// A shortest word on which the two machines give different outputs, if there is one.
    /// Both must number their symbols alike.
    pub fn separating_word(&self, other: &Mealy) -> Option<Word> {
        self.separating_word_from(self.initial(), other, other.initial())
    }

    /// Like [`Self::separating_word`], from `start` here and `other_start` there.
    pub fn separating_word_from(&self, start: State, other: &Mealy, other_start: State) -> Option<Word> {
        struct Pair {
            here: State,
            there: State,
            /// The first pair comes from itself.
            came_from: (u32, Input),
        }
        // Hopcroft and Karp's merging visits few pairs; breadth first keeps the word shortest.
        let offset = self.state_count();
        let mut assumed_equal = UnionFind::<u32>::new(offset + other.state_count());
        // Mostly a state is new or meets its first partner again, which is far quicker to see.
        let mut partners = vec![u32::MAX; offset];
        let mut assume = |here: State, there: State| match partners[here.index()] {
            partner if partner == there.index() as u32 => false,
            u32::MAX => {
                partners[here.index()] = there.index() as u32;
                true
            }
            _ => assumed_equal.union(here.index() as u32, (offset + there.index()) as u32),
        };
        assume(start, other_start);
        let mut pairs = vec![Pair { here: start, there: other_start, came_from: (0, Input::new(0)) }];
        let mut at = 0;
        while at < pairs.len() {
            let rows = self.row(pairs[at].here).iter().zip(other.row(pairs[at].there));
            for (input, (&(output, here), &(other_output, there))) in self.inputs().zip(rows) {
                if output != other_output {
                    let steps = std::iter::successors(Some((at as u32, input)), |&(pair, _)| {
                        (pair > 0).then(|| pairs[pair as usize].came_from)
                    });
                    let mut word: Word = steps.map(|(_, input)| input).collect();
                    word.reverse();
                    return Some(word);
                }
                if assume(here, there) {
                    pairs.push(Pair { here, there, came_from: (at as u32, input) });
                }
            }
            at += 1;
        }
        None
    }
}
