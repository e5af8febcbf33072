"""The package against the program, NumPy and published counts. Both must be where Python and the shell find them."""

import contextlib
import copy
import doctest
import io
import itertools
import multiprocessing
import os
import pathlib
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from xml.etree import ElementTree

import networkx as nx
import numpy as np

import ktour


def program(line):
    return subprocess.run(f"ktour {line} --quiet", shell=True, check=True, stdout=subprocess.PIPE).stdout


def listed(line):
    return np.loadtxt(io.BytesIO(program(f"{line} --format csv")), delimiter=",", dtype=int, ndmin=2)


def joined(batches):
    return np.concatenate(list(batches))


def threads_now():
    return len(os.listdir("/proc/self/task"))


class InAFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)


class SameAsTheProgram(InAFolder):
    def test_listings_and_samples(self):
        pathlib.Path("map").write_text(". . . . .\n. . . . .\n. . . . .\n. . . . .\n# . . . .\n", "utf-16")
        for line, batches in [
            ("enumerate -n 9000 --closed", ktour.enumerate(closed=True, limit=9e3)),
            ("enumerate -n 9k --method join --seed 3", ktour.enumerate(method="join", limit="9k", seed=3, threads=2)),
            ("enumerate -n 50 --board 17x16", ktour.enumerate(board=(17, 16), limit=50)),
            ("enumerate --board 5 --start a1 --end e5", ktour.enumerate(board=5, start="a1", end=np.uint8(4))),
            ("enumerate --board 5 --prefix 'a5 b3'", ktour.enumerate(board="5x5", prefix=[0, "b3"])),
            ("enumerate --board 5 --classes", ktour.enumerate(board=5, classes=True)),
            ("enumerate --board 5 -n 9 --move-order classic", ktour.enumerate(board=5, limit=9, move_order="classic")),
            ("enumerate --map map --undirected", ktour.enumerate(map="map", undirected=True)),
            ("enumerate --board 6 --closed --symmetry half-turn",
             ktour.enumerate(board=6, closed=True, symmetry="half-turn")),
            ("enumerate --board 5 --require a1-b3 --forbid 'a5-b3 e1-d3'",
             ktour.enumerate(board=5, require="a1-b3", forbid=[(0, "b3"), "e1-d3"])),
            ("enumerate --board 4 --piece king --wrap cols -n 99",
             ktour.enumerate(board=4, piece="king", wrap="cols", limit=99)),
            ("enumerate --map map --piece 0,1", ktour.enumerate(map="map", piece=(0, 1))),
            ("sample --board 6 -n 5000 --seed 7", ktour.sample(board=6, limit=5000, seed=7)),
            ("sample --board 6 --closed -n 99 --distinct --any-start",
             ktour.sample(board=6, closed=True, limit=99, distinct=True, any_start=True)),
        ]:
            with self.subTest(line):
                np.testing.assert_array_equal(joined(batches), listed(line))

    def test_many_graphs(self):
        self.assertEqual(ktour.count(graphs=["C~", b">>graph6<<Bw\n", "Cx"], closed=True), [3, 1, 0])
        self.assertEqual(ktour.count(graphs="C~\nCx\n", start=3, require=[(0, 1)]), [4, 2])
        self.assertEqual(ktour.solve(graphs=b"Bg\nB?\n", start=2), [[2, 1, 0], None])
        for name, value in {"board": 8, "piece": "king", "by_start": True}.items():
            with self.assertRaisesRegex(ValueError, f"`{name}` cannot be used with `graphs`"):
                ktour.count(graphs=["C~"], **{name: value})

    def test_a_file_of_two_meanings_takes_a_keyword(self):
        self.assertEqual(ktour.count(graph="3 2\n0 1\n1 2\n", graph_format="edges", start=3), 1)
        self.assertEqual(ktour.count(map="1 0\n. 0\n", holes=".", piece="king"), 2)
        with self.assertRaisesRegex(ValueError, "`holes`"):
            ktour.count(holes=".")

    def test_a_graph_from_a_file_its_text_or_its_edges(self):
        edges = [((a, 0), (b, 0)) for a in range(5) for b in range(a)]
        text = "".join(f"{a} {b} {{}}\n" for a, b in edges)
        pathlib.Path("graph").write_text(text)
        for graph in ("graph", text, edges):
            self.assertEqual(ktour.count(graph=graph, closed=True), 12)
            tours = joined(ktour.enumerate(graph=graph, start="(3, 0)"))
            np.testing.assert_array_equal(tours, listed("enumerate --graph graph --start '(3,0)'"))
            self.assertTrue(ktour.verify(tours, graph=graph).valid)
            self.assertEqual(ktour.solve(graph=graph, end="(4,0)")[-1], ktour.solve(graph=graph, start=(4, 0))[0])
        for name, value in {"board": 5, "piece": "king", "wrap": "cols", "map": "..\n"}.items():
            with self.assertRaisesRegex(ValueError, f"leave out `{name}`"):
                ktour.count(graph=edges, **{name: value})

    def test_every_pair_of_a_list_is_an_edge(self):
        for edges in ([("source", "target"), ("target", "c")], [(4, 3), (0, 1), (1, 2), (2, 3)],
                      [(("a", 1), ("b", 1)), (("b", 1), ("c", 1))]):
            self.assertEqual(len(ktour.solve(graph=edges)), len(edges) + 1)
        self.assertEqual(ktour.solve(graph=[((0, 0), (0, 1))], start=(0, 1)).names(), [(0, 1), (0, 0)])

    def test_tours_of_another_piece_are_verified_as_such(self):
        tours = joined(ktour.enumerate(board=3, piece="king"))
        self.assertTrue(ktour.verify(tours, piece="king").valid)
        self.assertFalse(ktour.verify(tours, piece="wazir").valid)
        program("enumerate --board 4x5 --piece king --wrap cols -n 50 --format grid > kings.txt")
        self.assertEqual(ktour.verify("kings.txt", piece="king", wrap="cols").faults, [])

    def test_a_tour_and_its_picture(self):
        tour = ktour.solve(start="d6")
        np.testing.assert_array_equal(tour, listed("solve --start d6")[0])
        self.assertEqual(tour.names(), program("solve --start d6 --format moves").decode().split())
        self.assertEqual(ktour.tour(tour)._repr_svg_(), program("solve --start d6 | ktour draw -").decode())
        self.assertTrue(ElementTree.fromstring(tour._repr_svg_()).tag.endswith("svg"))
        self.assertIsNone(tour[:5]._repr_svg_())
        self.assertIs(type(tour + 1), np.ndarray)
        self.assertEqual(tour.sum(), 63 * 64 // 2)

    def test_runs_load_in_every_format(self):
        expected = listed("enumerate --board 6 -n 9000")
        for name in "moves", "grid", "csv", "jsonl", "npy", "raw":
            for zstd in "", "--zstd":
                with self.subTest(name + zstd):
                    program(f"enumerate --board 6 -n 9000 --shard-size 4000 --format {name} {zstd} --out {name}{zstd}")
                    tours = joined(ktour.load(name + zstd))
                    np.testing.assert_array_equal(tours, expected)
                    self.assertEqual(tours.dtype, np.uint8)
        shard = pathlib.Path("npy/tours-00000001.npy")
        shard.write_bytes(shard.read_bytes()[:-1] + b"\x40")
        with self.assertRaisesRegex(ktour.ResourceError, shard.name):
            list(ktour.load("npy"))


class Answers(InAFolder):
    def test_ranges(self):
        self.assertEqual(ktour.count(board="3x9..12", closed=True), {9: 0, 10: 16, 11: 0, 12: 176})
        self.assertEqual(ktour.count(board=range(4, 6)), {4: 0, 5: 1728})
        named = {"start": "a1", "require": [("a1", "b3")], "forbid": [((1, 2), (3, 3))]}
        self.assertEqual(ktour.count(board=(range(1, 13), 3), **named),
                         {rows: ktour.count(board=(rows, 3), **named) if rows > 2 else 0 for rows in range(1, 13)})
        for name, value in ("start", 0), ("by_start", True), ("out", "run"), ("prefixes", []), ("map", "..\n.."):
            with self.assertRaisesRegex(ktour.InputError, name):
                ktour.count(board="3x1..5", **{name: value})
        self.assertRaisesRegex(ktour.InputError, "weights", ktour.count, board="3x3..5", weights={"a1-b3": 2})
        with self.assertRaisesRegex(ktour.InputError, "range"):
            ktour.solve(board="5x1..6")

    def test_bad_values_are_not_passed_over(self):
        self.assertRaisesRegex(ktour.InputError, "by_start", ktour.count, board=5, by_start="no")
        self.assertRaisesRegex(ktour.InputError, "slice=", ktour.verify, "run", slice="1/7/2")

    def test_a_count_may_have_more_digits_than_int_reads(self):
        self.assertEqual(ktour.count(board=(3, 30000), piece="wazir", closed=True), 2**14999)

    def test_counts(self):
        self.assertEqual(ktour.count(board=(6, 6), closed=True, cross_check=True), 9862)
        self.assertEqual(ktour.count(board=(3, 100), closed=True), int(program("count --board 3x100 --closed")))
        self.assertEqual(ktour.count(board=5, by_start=True)[2], [56, 0, 64, 0, 56])
        self.assertEqual(ktour.count(map=".....\n" * 5, method="search"), 1728)
        self.assertEqual(ktour.count(board=4, out="none"), 0)
        self.assertEqual(ktour.count(board=5, by_start=True, out="starts")[0][0], 304)
        self.assertEqual(doctest.testmod(ktour), (0, 2))

    def test_prefixes(self):
        self.assertEqual(ktour.count(board=5, prefixes=["a5", [12], "a5 a4", ["b5"]]), [304, 64, 0, 0])
        tour, none = ktour.solve(board=5, prefixes=["a5 b3", "b5"])
        self.assertEqual((tour.names()[:2], none), (["a5", "b3"], None))
        self.assertTrue(ktour.verify(tour))

    def test_an_estimate(self):
        seconds = 0.2
        while not (estimate := ktour.estimate(board=6, time_limit=seconds)).reliable:
            seconds *= 2
        self.assertLess(abs(estimate.tours - 6637920), 6 * estimate.std_error)

    def test_no_tour(self):
        with self.assertRaisesRegex(ktour.NoTour, "colour"):
            ktour.solve(board=7, closed=True)
        with self.assertRaises(ktour.NoTour):
            ktour.sample(board=4, limit=1)
        self.assertEqual(list(ktour.enumerate(board=4)), [])
        self.assertEqual(list(ktour.sample(board=5, limit=0)), [])

    def test_verify(self):
        tours = joined(ktour.enumerate(board=6, closed=True))
        self.assertEqual(ktour.verify(tours, closed=True), ktour.Verification(True, 9862, []))
        self.assertTrue(ktour.verify(tours[::2].astype(">i8"), tours[1].tolist(), board=6))
        self.assertEqual(ktour.verify(ktour.enumerate(board=(3, 4)), board=(3, 4)).tours, 16)
        self.assertIn("repeats", ktour.verify([tours, tours[:1]]).faults[0])
        self.assertTrue(ktour.verify(tours, tours, allow_repeats=True))
        self.assertFalse(ktour.verify(tours, board=6, start="c3"))
        for wrong in tours[0].astype(int) + 2**32, tours[0].astype(int) - 256, tours[:2, [1, 0, *range(2, 36)]]:
            self.assertFalse(ktour.verify(wrong))
        np.save("train", tours[:10])
        np.save("test", tours[9:20])
        self.assertTrue(ktour.verify("train.npy", closed=True))
        self.assertFalse(ktour.verify("train.npy", pathlib.Path("test.npy")))

    def test_verify_judges_every_row(self):
        tours = joined(ktour.enumerate(board=5, limit=3))
        self.assertTrue(ktour.verify(tours.astype(float)))
        for row in [0] * 25, [-1] * 25, [np.nan] * 25, (tours[0] + 0.5).tolist(), tours[0, :9].tolist(), []:
            for place in range(3):
                rows = tours.tolist()
                rows[place] = row
                result = ktour.verify(rows)
                self.assertEqual((result.valid, result.tours, len(result.faults)), (False, 3, 1), rows)

    def test_nothing_is_not_valid(self):
        for nothing in [], [[]], [np.empty((0, 25), int)], [iter([])], [ktour.enumerate(board=4)]:
            for options in {}, {"board": 5}:
                with contextlib.suppress(ktour.InputError):
                    self.assertFalse(ktour.verify(*nothing, **options))

    def test_an_unfinished_run_does_not_look_whole(self):
        second = joined(ktour.enumerate(board=5, out="run", slice=(2, 3)))
        self.assertRaisesRegex(ktour.InputError, "not complete.*`partial", ktour.load, "run")
        self.assertEqual(joined(ktour.load("run", partial=True)).tolist(), second.tolist())
        result = ktour.verify("run")
        self.assertEqual((bool(result), result.complete, result.tours), (False, False, len(second)))
        self.assertIn("not complete", result.faults[0])
        self.assertEqual(ktour.verify("run", partial=True), ktour.Verification(True, len(second), [], False))
        for choice in 2, "2/3", (2, 3):
            result = ktour.verify("run", slice=choice)
            self.assertEqual((result.valid, result.complete, result.tours), (True, True, len(second)))
            self.assertIn("other slices", result.unchecked)
        self.assertIn("legal", ktour.verify("run/slice-0002", checksums=True).unchecked)
        self.assertFalse(ktour.verify("run", slice=1))
        self.assertRaisesRegex(ValueError, "checksums", ktour.verify, second, checksums=True)
        ktour.resume("run")
        self.assertEqual(ktour.verify("run"), ktour.Verification(True, 1728, [], True))

    def test_slices(self):
        second = joined(ktour.enumerate(board=5, out="run", slice=(2, 3), format="npy"))
        self.assertEqual(ktour.status("run").slices[1].tours, len(second))
        self.assertEqual((ktour.merge("run").count, ktour.merge("run").rerun), (None, [1, 3]))
        ktour.resume("run")
        self.assertEqual((ktour.merge("run").count, ktour.verify("run").tours), (1728, 1728))
        self.assertEqual(len(np.unique(joined(ktour.load("run")), axis=0)), 1728)
        self.assertIsNone(ktour.count(board=6, out="count", slice="1/2"))
        with self.assertRaises(ktour.InputError):
            ktour.resume("count", slice=(2, 3))
        ktour.resume("count", slice=2)
        ktour.resume("count", slice=(2, 2))
        self.assertEqual(ktour.merge("count", cross_check=True).count, 6637920)
        with self.assertRaisesRegex(ktour.InputError, "cross_check"):
            ktour.merge("run", cross_check=True)

    def test_bad_input_is_a_value_error_that_names_the_keyword(self):
        pathlib.Path("empty").touch()
        for options in [{"board": 0}, {"board": (8,) * 3}, {"board": "big"}, {"start": "z9"}, {"start": -1},
                        {"start": 2**40}, {"start": 1.5}, {"prefix": 7}, {"limit": -1}, {"limit": 0.5}, {"threads": 0},
                        {"method": "fast"}, {"memory": "lots"}, {"closed": "no"}, {"map": "missing"}, {"map": "empty"},
                        {"seed": -1}, {"zstd": True}, {"require": [(0, 1, 2)]}, {"symmetry": "round"},
                        {"depth": 2, "method": "join"}, {"slice": 3, "out": "run"}, {"classes": True, "start": 0}]:
            with self.subTest(options), self.assertRaisesRegex(ValueError, next(iter(options))):
                ktour.enumerate(**options)
        for call in [lambda: ktour.solve(start=64), lambda: ktour.sample(), lambda: ktour.load("missing"),
                     lambda: ktour.verify(np.eye(64) > 0), lambda: ktour.verify(), lambda: ktour.verify([0] * 12)]:
            self.assertRaises(ValueError, call)
        self.assertRaises(TypeError, ktour.solve, limit=1)


def paths_of(graph):
    """Its Hamiltonian paths, by brute force."""
    return [path for path in itertools.permutations(graph) if nx.is_path(graph, path)]


class Graphs(InAFolder):
    KITE = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (1, 3)]
    NAMES = [[1, 2, 3, 4, 5], [4, 0, 3, 1, 2], [-1, 7, 0, 1, 2], list(np.arange(1, 6)), [1, "1", (1,), "(1,)", 1.5],
             ["a b", "a_b", 'say "x"', "", "line\nbreak"], [(0, 1), (1, 0), ("a", (1, 2)), frozenset([1]), "♘"],
             ["x" * 300, "x" * 301, "♞" * 99, "None", -0.5]]

    def kites(self):
        for names in self.NAMES:
            graph = nx.relabel_nodes(nx.Graph(self.KITE), dict(enumerate(names)))
            yield from ((graph, given) for given in (graph, list(graph.edges)))

    def test_a_vertex_is_given_by_its_own_name(self):
        for graph, given in self.kites():
            with self.subTest(given=str(list(graph))):
                paths = paths_of(graph)
                for vertex in graph:
                    self.assertEqual(ktour.count(graph=given, start=vertex), sum(p[0] == vertex for p in paths))
                    self.assertEqual(ktour.count(graph=given, end=vertex), sum(p[-1] == vertex for p in paths))
                edges = list(graph.edges)
                opening = [sum(p[:2] == edge for p in paths) for edge in edges]
                self.assertEqual(ktour.count(graph=given, prefixes=edges), opening)
                self.assertEqual(ktour.count(graph=given, prefix=edges[0]), opening[0])
                without = len(paths_of(nx.restricted_view(graph, [], edges[:1])))
                self.assertEqual(ktour.count(graph=given, forbid=edges[:1]), without)
                self.assertEqual(ktour.count(graph=given, require=edges[:1]), len(paths) - without)
                self.assertEqual(ktour.verify(paths, graph=given), ktour.Verification(True, len(paths), []))
                self.assertEqual(tuple(ktour.tour(paths[0], graph=given).names()), paths[0])
                self.assertFalse(ktour.verify(paths[0][1:] + paths[0][1:2], graph=given))

    def test_rows_and_tours_hold_indexes(self):
        for number, (graph, given) in enumerate(self.kites()):
            with self.subTest(given=str(list(graph))):
                rows = joined(ktour.enumerate(graph=given, out=f"run{number}"))
                self.assertCountEqual([tuple(ktour.tour(row, graph=given).names()) for row in rows], paths_of(graph))
                self.assertTrue(ktour.verify(rows, graph=given) and ktour.verify(rows.tolist(), graph=given))
                for row in rows[-1], ktour.tour(rows[-1], graph=given):
                    np.testing.assert_array_equal(ktour.solve(graph=given, prefix=row[:4]), row)
                    self.assertEqual(ktour.solve(graph=given, start=row[0])[0], row[0])

    def test_numbers_that_could_be_names_or_indexes_are_refused(self):
        path = [(1, 2), (2, 3), (3, 4)]
        pathlib.Path("path").write_text("1 2\n2 3\n3 4\n")
        for graph in path, "path":
            self.assertEqual([ktour.count(graph=graph, start=start) for start in (1, 2, np.int64(1))], [1, 0, 1])
            self.assertRaisesRegex(ValueError, "no vertex", ktour.count, graph=graph, start=0)
            self.assertRaisesRegex(ValueError, "names or indexes", ktour.count, graph=graph, prefix=np.array([1, 2]))
        self.assertRaisesRegex(ValueError, "name or an index", ktour.count, graph=np.uint8(path), start=np.uint8(1))

    def test_networkx_keeps_lone_vertices_and_directions(self):
        petersen = nx.petersen_graph()
        doubled = nx.MultiGraph([*petersen.edges, *petersen.edges, (0, 0)])
        for graph in petersen, petersen.to_directed(), doubled, doubled.to_directed():
            self.assertEqual(ktour.count(graph=graph), 240)
        petersen.add_node("lone")
        self.assertEqual(ktour.count(graph=petersen), 0)
        self.assertEqual(ktour.solve(graph=nx.empty_graph(["only"])).names(), ["only"])
        for kind in nx.DiGraph, nx.MultiDiGraph:
            self.assertRaisesRegex(ValueError, "from 1 to 2 has no reverse", ktour.count, graph=kind([(1, 2)]))
        grid = nx.grid_2d_graph(2, 3)
        for view in grid.edges(), grid.edges(data=True), grid.adj, grid.nodes, grid.degree, nx.to_dict_of_lists(grid):
            self.assertRaisesRegex(ValueError, "networkx graph", ktour.count, graph=view)
        for wrong in nx.Graph(), [], ["ab", "bc"], [(1, 2, 3)]:
            self.assertRaises(ValueError, ktour.count, graph=wrong)

    def test_a_file_is_not_read_again_for_each_name(self):
        """That would take minutes."""
        text = "".join(f"v{i} v{i + 1}\n" for i in range(30_000))
        self.assertEqual(ktour.tour([f"v{i}" for i in range(30_001)], graph=text).tolist(), list(range(30_001)))


class Tours(unittest.TestCase):
    def test_the_keywords_that_are_typed_are_those_of_the_engine(self):
        typed = ktour._keywords.Problem.__annotations__.keys() - ktour._keywords.Resources.__annotations__.keys()
        self.assertEqual(typed, ktour._engine.PROBLEM_KINDS.keys() | {"board"})

    def test_a_pair_is_row_and_column(self):
        self.assertEqual(ktour.solve(start=(3, 4), end=[8, 2]).names()[::63], ["d6", "b1"])
        self.assertEqual(ktour.count(board=5, require=[((1, 1), (2, 3))]), ktour.count(board=5, require="a5-c4"))
        self.assertRaisesRegex(ValueError, "from 1,1", ktour.solve, start=(0, 0))

    def test_a_row_shows_its_board(self):
        for board in (5, 6), (6, 5), (6, 6), (4, 9), (8, 8):
            tour = ktour.solve(board=board)
            self.assertEqual(ktour.tour(np.asarray(tour)).names(), tour.names())
        self.assertRaisesRegex(ValueError, "`board`", ktour.tour, range(30))
        self.assertEqual(ktour.tour(range(64)).names()[-1], "h1")
        self.assertRaisesRegex(ValueError, "`holes`", ktour.tour, range(64), holes="#")
        self.assertRaisesRegex(ValueError, "`graph_format`", ktour.tour, range(64), graph_format="edges")

    def test_a_tour_keeps_its_problem(self):
        for options in {"board": (3, 5), "piece": "king"}, {"map": "....\n.##.\n....\n", "piece": "wazir"}, {
                "graph": nx.grid_2d_graph(3, 4), "closed": True}:
            tour = ktour.solve(**options)
            pickled = [pickle.loads(pickle.dumps(tour, protocol)) for protocol in (2, 5)]
            for twin in tour.copy(), copy.copy(tour), copy.deepcopy(tour), ktour.tour(tour), *pickled:
                self.assertEqual(twin.names(), tour.names())
                self.assertTrue(ktour.verify(twin))
                twin[[0, 5]] = twin[[5, 0]]
                self.assertFalse(ktour.verify(twin))

    def test_verify_holds_tours_to_what_they_share_and_to_the_keywords(self):
        one, other = (ktour.solve(board=4, piece="king", start=start) for start in ("a1", "b2"))
        self.assertTrue(ktour.verify([one, other]) and ktour.verify(one, np.asarray(other), board=4))
        self.assertFalse(ktour.verify(one, piece="knight") or ktour.verify(one, start="b2"))
        self.assertRaisesRegex(ValueError, "differ", ktour.verify, one, ktour.solve())


def count_and_sample(side):
    return ktour.count(board=side, method="search"), len(joined(ktour.sample(board=side, limit=99))), ktour.solve()


class Processes(InAFolder):
    def run_python(self, code):
        done = subprocess.run([sys.executable, "-c", "import ktour, os, sys, threading, time\n" + code],
                              capture_output=True, text=True, timeout=300)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_workers_use_the_engine_while_the_parent_has_a_stream_open(self):
        batches = ktour.enumerate()
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(1) as pool:
                tours, draws, tour = pool.apply_async(count_and_sample, [5]).get(300)
            self.assertEqual((tours, draws, tour.names()), (1728, 99, ktour.solve().names()))
            next(batches)

    def test_an_inherited_stream_raises_and_lets_the_child_exit(self):
        self.assertIn("before a fork", self.run_python("""
used, kept = ktour.enumerate(), ktour.sample(board=6, limit=1e9)
if os.fork() == 0:
    try:
        list(used)
    except ktour.InputError as error:
        print(error)
    sys.exit()
assert os.wait()[1] == 0 and all(len(next(used)) for _ in range(20))"""))

    def test_children_do_not_trample_on_the_stack_of_an_open_stream(self):
        self.run_python("""
streams = [ktour.enumerate(), ktour.sample(board=5, limit=1e12)]
for _ in range(5):
    if os.fork() == 0:
        own = [ktour.enumerate(board=6) for _ in range(4)]
        sys.exit(ktour.count(board=5, method="search") != 1728)
    assert os.wait()[1] == 0 and all(len(next(stream)) for stream in streams)""")

    def test_a_child_that_was_forked_during_a_call_raises(self):
        self.assertIn("spawn", self.run_python("""
threading.Thread(target=ktour.count, kwargs={"method": "search", "out": "run"}, daemon=True).start()
while not os.path.exists("run"):
    time.sleep(0.01)
if os.fork() == 0:
    try:
        ktour.count(board=5)
    except ktour.ResourceError as error:
        print(error)
    sys.exit()
assert os.wait()[1] == 0"""))

    def test_python_exits_while_daemon_threads_are_in_calls(self):
        self.run_python("""
def busy(call):
    started.release()
    while True:
        call()

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)

started, sys.slow = threading.Semaphore(0), SlowExit()
for call in [lambda: sum(map(len, ktour.sample(board=6, limit=1e12))), lambda: ktour.count(method="search"),
             lambda: ktour.solve().svg()]:
    threading.Thread(target=busy, args=[call], daemon=True).start()
    started.acquire()
time.sleep(0.2)""")


class Streams(unittest.TestCase):
    def test_batches_belong_to_the_caller(self):
        kept = []
        for batch in ktour.enumerate(method="join", limit=100_000):
            kept.append((batch, batch.copy()))
            batch[0] += 1
            kept[-1][1][0] += 1
        self.assertGreater(len(kept), 5)
        for batch, twin in kept:
            np.testing.assert_array_equal(batch, twin)

    def test_a_slow_consumer_holds_the_engine_back_and_leaving_ends_it(self):
        def resident_megabytes():
            return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") >> 20

        memory, threads = resident_megabytes(), threads_now()
        for number, _ in enumerate(ktour.enumerate(method="join", threads=1)):
            time.sleep(0.05)
            self.assertGreater(threads_now(), threads)
            if number == 10:
                self.assertLess(resident_megabytes() - memory, 100)
                break
        while threads_now() > threads:  # the system may list an ended thread for a moment
            time.sleep(0.01)

    def test_other_threads_run_while_the_engine_works_and_a_signal_stops_it(self):
        """Neither call would ever end unless the timer's thread got the GIL."""
        for call in lambda: ktour.count(method="search"), lambda: sum(map(len, ktour.enumerate(board=10))):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
                call()

    def test_a_time_limit(self):
        self.assertRaises(ktour.Stopped, ktour.count, method="search", time_limit="50ms")

    def test_python_exits_with_a_stream_open(self):
        subprocess.run([sys.executable, "-c", "import ktour; batches = ktour.enumerate(); next(batches)"], check=True)


def setUpModule():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background inherits it as ignored


class Numbers(InAFolder):
    def test_tours_are_the_joins_listing(self):
        everything = listed("enumerate --board 6 --closed --method join")
        tours = ktour.Tours(board=6, closed=True)
        for key in (7000, -1, np.int64(3), slice(5, 9), slice(9000, 10**30), slice(-3, None), slice(9850, 9999, 5),
                    slice(8, 2, -3), slice(4, 4), [3, 1, -4], np.array([9861, 0]), []):
            np.testing.assert_array_equal(tours[key], everything[key])
        np.testing.assert_array_equal(list(tours), everything)
        self.assertEqual((len(tours), tours.index(np.roll(everything[77], 5)[::-1])), (9862, 77))
        self.assertEqual(tours.index(tours[5].names()), 5)
        self.assertEqual([tour in tours for tour in (tours[5], tours[5][:-1])], [True, False])
        for key in 9862, -9863, 10**40, [1, 9862]:
            self.assertRaises(IndexError, tours.__getitem__, key)
        self.assertRaises(ValueError, tours.index, range(36))
        self.assertRaisesRegex(ktour.InputError, "classes", ktour.Tours, classes=True)
        self.assertEqual(list(ktour.Tours(board=4)), [])

    def test_a_count_may_pass_a_word(self):
        self.assertEqual(ktour.Tours(board=(3, 60), closed=True).count, ktour.count(board=(3, 60), closed=True))

    def test_samples_are_the_stream_of_sample(self):
        draws = ktour.Samples(board=6, closed=True, seed=7, any_start=True)
        np.testing.assert_array_equal(draws[10**20:10**20 + 5],
                                      listed(f"sample --board 6 --closed --seed 7 --any-start --skip {10**20} -n 5"))
        self.assertRaises(TypeError, len, draws)
        few = ktour.Samples(board=5, limit=10)
        np.testing.assert_array_equal(list(few), listed("sample --board 5 -n 10"))
        self.assertRaises(IndexError, few.__getitem__, len(few))
        self.assertRaises(ktour.NoTour, ktour.Samples, board=4)

    def test_workers_index_a_small_pickle(self):
        for data in ktour.Tours(board=6, closed=True), ktour.Samples(board=6, closed=True, seed=1):
            wanted = data[[9000, 17, 4]]
            self.assertLess(len(pickle.dumps(data)), 500)
            for how in "fork", "spawn":
                with multiprocessing.get_context(how).Pool(2) as pool:
                    np.testing.assert_array_equal(pool.map(data.__getitem__, [9000, 17, 4]), wanted)

    def test_batches_have_the_size_that_is_asked_for(self):
        for call, line, keywords in ((ktour.enumerate, "enumerate", {}), (ktour.sample, "sample", {"out": "run"})):
            batches = list(call(board=(5, 6), skip="1k", limit=25_000, batch_size=10_001, **keywords))
            self.assertEqual(list(map(len, batches)), [10_001, 10_001, 4998])
            np.testing.assert_array_equal(joined(batches), listed(f"{line} --board 5x6 -n 26000")[1000:])
        self.assertEqual(list(ktour.sample(board=5, distinct=True, skip=1728, limit=1)), [])
        self.assertRaisesRegex(ktour.InputError, "batch_size", ktour.enumerate, batch_size=0)
        self.assertRaisesRegex(ktour.InputError, "skip", ktour.enumerate, skip=-1)


class Statistics(InAFolder):
    def test_a_census_is_that_of_the_scored_batches(self):
        tours = joined(ktour.enumerate(board=6, closed=True))
        for name in "crossings", "turns", "turns:37+90":
            values = ktour.statistic(tours, name, closed=True)
            table = dict(zip(*map(np.ndarray.tolist, np.unique(values, return_counts=True))))
            self.assertEqual(ktour.count(board=6, closed=True, by=name), table)
            self.assertEqual(ktour.count(board=6, closed=True, by=name, out=name), table)
            best = ktour.solve(board=6, closed=True, maximize=name)
            self.assertEqual([best.value], [max(table)], ktour.statistic(best, name).tolist())
            few = joined(ktour.enumerate(board=6, closed=True, where=[f"{name}<={min(table) + 1}"]))
            np.testing.assert_array_equal(np.unique(few, axis=0), np.unique(tours[values <= min(table) + 1], axis=0))

    def test_a_row_that_is_no_tour_has_no_value(self):
        tours = joined(ktour.enumerate(board=5, limit=2000))
        for step, square in (3, tours[1500, 1]), (24, 25), (0, 200):
            wrong = tours.copy()
            wrong[1500, step] = square
            self.assertRaisesRegex(ktour.InputError, "row 1500", ktour.statistic, wrong, "turns")
        self.assertRaisesRegex(ktour.InputError, "not closed", ktour.statistic, tours, "turns", closed=True)
        self.assertRaisesRegex(ktour.InputError, "`by` cannot be used with `by_start`", ktour.count, by="turns",
                               by_start=True)
        large = ktour.solve(board=40, closed=True)
        self.assertEqual(ktour.statistic(large, "turns") + ktour.statistic(large, "turns:180"), 1600)

    def test_weights_are_those_of_networkx(self):
        graph = nx.relabel_nodes(nx.complete_graph(6), {0: "far off", 1: (2, 3)})
        for number, (one, other) in enumerate(graph.edges):
            graph[one][other]["weight"] = number**3 % 23 - 5
        weights = [nx.path_weight(graph, path, "weight") for path in itertools.permutations(graph)]
        self.assertEqual(ktour.count(graph=graph, by="weight"), {value: weights.count(value) for value in weights})
        best = ktour.solve(graph=graph, minimize="weight")
        self.assertEqual(nx.path_weight(graph, best.names(), "weight"), min(weights))
        self.assertTrue(ktour.verify(best))
        self.assertEqual(ktour.count(graph=graph), 720)
        self.assertEqual(ktour.count(board=5, where="weight=3", weights={("a1", "b3"): 3}),
                         ktour.count(board=5, require="a1-b3"))


if __name__ == "__main__":
    unittest.main()
