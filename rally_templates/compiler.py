"""Write a parsed template as a Python function, which need not walk its nodes at each drawing.

The function keeps its names in one flat dictionary, and copies that where Django would push a
layer. A tag that is not known here is drawn by Django.
"""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import count
from keyword import iskeyword
from typing import Any

from django.template import base, defaulttags, loader_tags
from django.template.context import Context, ContextDict
from django.utils.safestring import SafeString, mark_safe
from django.utils.timezone import template_localtime  # type: ignore[attr-defined]
from template_partials.templatetags import partials

from rally_templates import kept, tags, values
from rally_templates.values import Scope

Write = Callable[[str], object]
Draw = Callable[[Context, Scope, Write], None]


class Compiled(base.NodeList):
    @cached_property
    def draw(self) -> Draw:
        return _Writer().function(self)

    @cached_property
    def needs_django(self) -> bool:
        """As a block: it holds another, or shows its parent's."""
        tags = (node.token.contents for node in self.get_nodes_by_type(base.Node))
        return any(tag.startswith("block ") or "block.super" in tag for tag in tags)

    def render(self, context: Any) -> SafeString:
        layers, pieces = context.dicts, list[str]()
        try:
            self.draw(context, layers[0] if len(layers) == 1 else context.flatten(), pieces.append)
        finally:
            context.dicts = layers
        if context.template and context.template.nodelist is self:
            _untie(context)
        # A page that extends another is one long piece.
        is_whole = len(pieces) == 1 and isinstance(pieces[0], SafeString)
        return pieces[0] if is_whole else SafeString("".join(pieces))  # type: ignore[return-value]

    def get_nodes_by_type(self, nodetype: Any) -> Any:
        """`extends` looks through its parent for blocks at each drawing."""
        found = self.__dict__.setdefault("_by_type", {})
        if nodetype not in found:
            found[nodetype] = super().get_nodes_by_type(nodetype)
        return found[nodetype][:]


def _untie(context: Context) -> None:
    """Its layers point back at it, so all that was drawn would linger until a garbage scan."""
    for layer in context.dicts:
        if isinstance(layer, ContextDict):
            layer.context = weakref.proxy(context)


def compiled(nodes: base.NodeList) -> Compiled:
    """In place, since a partial's nodes are held both by its tag and by its template."""
    nodes.__class__ = Compiled
    assert isinstance(nodes, Compiled)
    return nodes


def _by_django(node: base.Node, context: Any, scope: Scope) -> str:
    context.dicts = [scope]
    return node.render(context)


class _Include:
    def __init__(self, node: loader_tags.IncludeNode) -> None:
        self._beside, self._found = node.origin.template_name, dict[str, Any]()

    def draw(self, name: Any, context: Any, scope: Scope, write: Write) -> None:
        if (template := self._found.get(name)) is None:
            path = loader_tags.construct_relative_path(self._beside, name)  # type: ignore[arg-type]
            template = self._found[name] = context.template.engine.get_template(path)
        _draw_apart(template, context, scope, write)


def _draw_apart(template: Any, context: Any, scope: Scope, write: Write) -> None:
    """Apart from the blocks and the `ifchanged` tags of the template that asks."""
    states = context.render_context.dicts
    states.append({})
    nodes = template.nodelist
    (nodes if type(nodes) is Compiled else compiled(nodes)).draw(context, scope, write)
    states.pop()


def _draw_block(node: Any, context: Any, scope: Scope, write: Write) -> None:
    """Straight into the page, which spares copying most of it."""
    blocks = context.render_context.get(loader_tags.BLOCK_CONTEXT_KEY)
    nodes = compiled(((blocks and blocks.get_block(node.name)) or node).nodelist)
    if nodes.needs_django:
        write(_by_django(node, context, scope))
    else:
        nodes.draw(context, scope.copy(), write)


class _Writer:
    """Nothing of a template is pasted into the code except by `repr`, or as a plain name."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._depth, self._numbers = 0, count()
        self._names: dict[str, Any] = {
            **vars(values),
            "by_django": _by_django,
            "draw_apart": _draw_apart,
            "localtime": template_localtime,
            "drawn": kept.drawn,
            "Unset": base.VariableDoesNotExist,
        }

    def function(self, nodes: base.NodeList) -> Draw:
        with self._block("def draw(context, scope, write):"):
            self._nodes(nodes, "scope", "write")
        origin = nodes[0].origin if nodes else ""
        exec(compile("\n".join(self._lines), f"<template {origin}>", "exec"), self._names)
        draw: Draw = self._names["draw"]
        return draw

    def _line(self, code: str) -> None:
        self._lines.append(" " * self._depth + code)

    @contextmanager
    def _block(self, opening: str) -> Iterator[None]:
        self._line(opening)
        self._depth += 1
        self._line("pass")
        yield
        self._depth -= 1

    def _fresh(self, code: str = "") -> str:
        name = f"v{next(self._numbers)}"
        if code:
            self._line(f"{name} = {code}")
        return name

    def _constant(self, value: object) -> str:
        self._names[name := self._fresh()] = value
        return name

    def _nodes(self, nodes: base.NodeList, scope: str, write: str) -> None:
        for node in nodes:
            _TAGS.get(type(node), _Writer._other)(self, node, scope, write)

    def _value(self, expression: Any, scope: str, missing: object = "") -> str:
        code = self._variable(expression.var, scope, repr(missing))
        for apply, given in expression.filters:
            if getattr(apply, "expects_localtime", False):
                code = f"localtime({code}, context.use_tz)"
            arguments = [code] + [
                f"needed({self._variable(arg, scope, 'absent')}, {arg.var!r})"
                if is_variable
                else self._constant(mark_safe(arg))
                for is_variable, arg in given
            ]
            if getattr(apply, "needs_autoescape", False):
                arguments.append("autoescape=context.autoescape")
            call = "safely({}, {})" if getattr(apply, "is_safe", False) else "{}({})"
            code = call.format(self._constant(apply), ", ".join(arguments))
        return code

    def _variable(self, variable: Any, scope: str, missing: str) -> str:
        if not isinstance(variable, base.Variable):
            return self._constant(variable)
        if variable.lookups is None:
            return self._constant(variable.resolve({}))
        name, *path = variable.lookups
        code = f"{scope}.get({name!r}, absent)"
        for bit in path:
            if bit.isascii() and bit.isidentifier() and not iskeyword(bit):
                holders = self._constant(values.HOLDERS[bit])
                code = f"(of.{bit} if type(of := {code}) in {holders} else step(of, {bit!r}))"
            else:
                code = f"step({code}, {bit!r})"
        return f"(settled(it, {missing}) if callable(it := {code}) else it)"

    def _layer(self, scope: str, added: dict[str, Any]) -> str:
        named = (f"{name!r}: {self._value(value, scope)}" for name, value in added.items())
        return f"{{**{scope}, {', '.join(named)}}}"

    def _condition(self, test: Any, scope: str, answer: str) -> None:
        if isinstance(test, defaulttags.TemplateLiteral):
            self._line(f"{answer} = {self._value(test.value, scope, None)}")
            return
        with self._block("try:"):
            self._condition(test.first, scope, answer)
            if test.id == "not":
                self._line(f"{answer} = not {answer}")
            elif test.id in ("and", "or"):
                with self._block(f"if {'not ' * (test.id == 'or')}{answer}:"):
                    self._condition(test.second, scope, answer)
            else:
                self._condition(test.second, scope, other := self._fresh())
                self._line(f"{answer} = {answer} {test.id} {other}")
        self._line(f"except Exception: {answer} = False")

    def _text(self, node: base.TextNode, scope: str, write: str) -> None:
        self._line(f"{write}({node.s!r})")

    def _shown(self, node: base.VariableNode, scope: str, write: str) -> None:
        self._line(f"{write}(shown({self._value(node.filter_expression, scope)}, context))")

    def _if(self, node: defaulttags.IfNode, scope: str, write: str) -> None:
        depth = self._depth
        for test, nodes in node.conditions_nodelists:
            if test is None:
                self._nodes(nodes, scope, write)
                break
            with self._block("try:"):
                self._condition(test, scope, answer := self._fresh())
            self._line(f"except Unset: {answer} = None")
            with self._block(f"if {answer}:"):
                self._nodes(nodes, scope, write)
            self._line("else:")
            self._depth += 1
            self._line("pass")
        self._depth = depth

    def _for(self, node: Any, outer: str, write: str) -> None:
        items = self._fresh(f"looped({self._value(node.sequence, outer, None)})")
        scope, size = self._fresh(f"{outer}.copy()"), self._fresh(f"len({items})")
        with self._block(f"if not {size}:"):
            self._nodes(node.nodelist_empty, scope, write)
        loop = f"Loop(parentloop={outer}.get('forloop', {{}}), size={size})"
        loop, item = self._fresh(f"{scope}['forloop'] = {loop}"), self._fresh()
        ordered = f"reversed({items})" if node.is_reversed else items
        with self._block(f"for {loop}['counter0'], {item} in enumerate({ordered}):"):
            if len(node.loopvars) > 1:
                scope = self._fresh(f"{scope}.copy()")
            self._line(f"{', '.join(f'{scope}[{name!r}]' for name in node.loopvars)} = {item}")
            self._nodes(node.nodelist_loop, scope, write)

    def _with(self, node: Any, scope: str, write: str) -> None:
        self._nodes(node.nodelist, self._fresh(self._layer(scope, node.extra_context)), write)

    def _include(self, node: Any, scope: str, write: str) -> None:
        if node.isolated_context:
            self._other(node, scope, write)
            return
        name, layer = self._value(node.template, scope), self._layer(scope, node.extra_context)
        self._line(f"{self._constant(_Include(node).draw)}({name}, context, {layer}, {write})")

    def _template_block(self, node: Any, scope: str, write: str) -> None:
        self._line(f"{self._constant(partial(_draw_block, node))}(context, {scope}, {write})")

    def _partial(self, node: Any, scope: str, write: str) -> None:
        template = self._constant(node.partial_mapping[node.partial_name])
        self._line(f"draw_apart({template}, context, {scope}, {write})")

    def _partialdef(self, node: Any, scope: str, write: str) -> None:
        if node.inline:
            self._line(f"{self._constant(compiled(node.nodelist))}.draw(context, {scope}, {write})")

    def _kept(self, node: kept.Kept, scope: str, write: str) -> None:
        given = {
            name: self._fresh(self._value(value, scope) if value else f"{scope}.get({name!r})")
            for name, value in node.values.items()
        }
        key = self._fresh(
            f"({self._constant(node)}, context.autoescape, {', '.join(given.values())})"
        )
        html = self._fresh(f"drawn[{key}]")
        with self._block(f"if {html} is None:"):
            named = ", ".join(f"{name!r}: {value}" for name, value in given.items())
            inner = self._fresh(f"{{**{kept.CONSTANTS!r}, {named}}}")
            pieces = self._fresh("[]")
            self._nodes(node.nodelist, inner, self._fresh(f"{pieces}.append"))
            self._line(f"drawn.keep({key}, {html} := ''.join({pieces}))")
        self._line(f"{write}({html})")

    def _url(self, node: Any, scope: str, write: str) -> None:
        if node.kwargs:
            self._other(node, scope, write)
            return
        given = ", ".join(self._value(value, scope) for value in (node.view_name, *node.args))
        found = f"{self._constant(tags.url)}(context, {bool(node.asvar)}, {given})"
        if node.asvar:
            self._line(f"{scope}[{node.asvar!r}] = {found}")
        else:
            self._line(f"{write}(shown({found}, context))")

    def _csrf_token(self, node: base.Node, scope: str, write: str) -> None:
        self._line(f"{write}({self._constant(tags.csrf_field)}({scope}))")

    def _load(self, node: base.Node, scope: str, write: str) -> None:
        """It did its work when the template was parsed."""

    def _other(self, node: base.Node, scope: str, write: str) -> None:
        for name in node.child_nodelists:
            if nodes := getattr(node, name, None):
                compiled(nodes)
        self._line(f"{write}(by_django({self._constant(node)}, context, {scope}))")


_TAGS: dict[type, Callable[[_Writer, Any, str, str], None]] = {
    base.TextNode: _Writer._text,
    base.VariableNode: _Writer._shown,
    defaulttags.IfNode: _Writer._if,
    defaulttags.ForNode: _Writer._for,
    defaulttags.WithNode: _Writer._with,
    defaulttags.URLNode: _Writer._url,
    defaulttags.CsrfTokenNode: _Writer._csrf_token,
    defaulttags.LoadNode: _Writer._load,
    loader_tags.BlockNode: _Writer._template_block,
    loader_tags.IncludeNode: _Writer._include,
    partials.RenderPartialNode: _Writer._partial,
    partials.DefinePartialNode: _Writer._partialdef,
    kept.Kept: _Writer._kept,
}
