"""Graphs that are Python objects: networkx's, or lists of edges."""

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Protocol

Edge = tuple[Hashable, Hashable]
LONGEST_LABEL = 180  # in bytes, with room under the engine's limit for a number that tells two apart


class NetworkxGraph(Protocol):
    @property
    def adj(self) -> Any: ...
    def is_directed(self) -> bool: ...


def _of_networkx(graph: NetworkxGraph) -> tuple[list[Hashable], list[Edge]]:
    edges = [(one, other) for one, others in graph.adj.items() for other in others]
    for one, other in edges if graph.is_directed() else []:
        if one not in graph.adj[other]:
            raise ValueError(f"the arc from {one!r} to {other!r} has no reverse, and a tour's moves go both ways; "
                             "`G.to_undirected()` drops the directions")
    return list(graph.adj), edges


def _of_pairs(pairs: Any) -> tuple[list[Hashable], list[Edge]]:
    if type(pairs).__module__.startswith("networkx."):
        raise TypeError("give the networkx graph itself, since a view of it may hide lone vertices and directions")
    if isinstance(pairs, Mapping) or hasattr(pairs, "edges"):  # these iterate over vertices, which may be pairs too
        raise TypeError("give a networkx graph, or a list of edges")
    edges = []
    for pair in pairs:
        ends = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, (str, bytes)) else ()
        if len(ends) != 2:
            raise ValueError(f"an edge is a pair of vertices, and {pair!r} is none")
        edges.append((ends[0], ends[1]))
    return list(dict.fromkeys(vertex for edge in edges for vertex in edge)), edges


def read_graph(graph: NetworkxGraph | Iterable[Edge]) -> tuple[list[Hashable], list[tuple[int, int]]]:
    """The vertices, and the edges as indexes of them. As in a file, whole numbers are in the order of their values."""
    source: Any = graph
    vertices, edges = _of_networkx(source) if hasattr(source, "is_directed") else _of_pairs(source)
    if not vertices:
        raise ValueError("the graph has no vertex")
    if all(re.fullmatch(r"-?[0-9]+", str(vertex)) for vertex in vertices):
        vertices.sort(key=lambda vertex: int(str(vertex)))
    index = {vertex: number for number, vertex in enumerate(vertices)}
    return vertices, [(index[one], index[other]) for one, other in edges]


def weights_of(graph: Any) -> dict[Edge, object] | None:
    """Those of a networkx graph's edges, if any has one."""
    if not hasattr(graph, "is_directed"):
        return None
    if graph.is_multigraph():
        raise ValueError("a multigraph may give a move several weights; give a plain graph, or `weights`")
    edges = graph.edges(data="weight")
    return {(one, other): weight for one, other, weight in edges if weight is not None and one != other} or None


def labels_of(vertices: list[Hashable]) -> list[str]:
    """The names in messages and in a run's files, where each must be one word and unlike the others."""
    labels: dict[str, None] = {}
    for vertex in vertices:
        text = vertex if isinstance(vertex, str) else str(vertex).replace(", ", ",")
        label = "".join(char if char.isprintable() and char not in ' "\\' else "_" for char in text) or "_"
        label = label.encode()[:LONGEST_LABEL].decode(errors="ignore")
        while label in labels:
            label += f"~{len(labels)}"
        labels[label] = None
    return list(labels)
