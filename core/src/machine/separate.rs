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
            came_from: Option<(usize, Input)>,
        }
        // Hopcroft and Karp's merging visits few pairs; breadth first keeps the word shortest.
        let offset = self.state_count();
        let mut assumed_equal = UnionFind::<u32>::new(offset + other.state_count());
        let mut assume = |here: State, there: State| {
            assumed_equal.union(here.index() as u32, (offset + there.index()) as u32)
        };
        assume(start, other_start);
        let mut pairs = vec![Pair { here: start, there: other_start, came_from: None }];
        let mut at = 0;
        while at < pairs.len() {
            for input in self.inputs() {
                let (output, here) = self.step(pairs[at].here, input);
                let (other_output, there) = other.step(pairs[at].there, input);
                if output != other_output {
                    let steps = std::iter::successors(Some((at, input)), |&(pair, _)| pairs[pair].came_from);
                    let mut word: Word = steps.map(|(_, input)| input).collect();
                    word.reverse();
                    return Some(word);
                }
                if assume(here, there) {
                    pairs.push(Pair { here, there, came_from: Some((at, input)) });
                }
            }
            at += 1;
        }
        None
    }
}
