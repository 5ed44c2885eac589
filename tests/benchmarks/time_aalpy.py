"""Prints the milliseconds that AALpy's learner takes on a DOT file, without its teacher's."""

import sys
import time
from functools import partial

from aalpy import AutomatonSUL, PerfectKnowledgeEqOracle, load_automaton_from_file
from aalpy.learning_algs import run_KV, run_Lsharp, run_Lstar

LEARNERS = {
    "lstar-rs": run_Lstar,
    "kv": run_KV,
    "lsharp": partial(run_Lsharp, extension_rule="SepSeq", separation_rule="SepSeq"),
}


class TimedTeacher(PerfectKnowledgeEqOracle):
    """AALpy rounds its own times to 10 ms."""

    seconds = 0.0

    def find_cex(self, hypothesis):
        start = time.perf_counter()
        counterexample = super().find_cex(hypothesis)
        self.seconds += time.perf_counter() - start
        return counterexample


def main(learner, path):
    machine = load_automaton_from_file(path, "mealy")
    alphabet, black_box = machine.get_input_alphabet(), AutomatonSUL(machine)
    teacher = TimedTeacher(alphabet, black_box, load_automaton_from_file(path, "mealy"))
    start = time.perf_counter()
    learned = LEARNERS[learner](alphabet, black_box, teacher, "mealy", print_level=0)
    seconds = time.perf_counter() - start - teacher.seconds
    assert learned.size == machine.size
    print(1000 * seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
