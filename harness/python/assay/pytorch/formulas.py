"""Reads both notations of `expr`, with none of the parser that the reference and the kernels share.

The text is known to be valid.
"""

import ast
import re
from collections.abc import Container, Mapping
from typing import Any, TypeAlias

Term: TypeAlias = int | float | str | list[Any] | tuple[Any, ...]
"""A number, a name, a list of terms, or a function's name followed by its arguments."""
Assignments: TypeAlias = list[tuple[str, Term]]

_OPERATORS: dict[str, tuple[type[ast.AST], str]] = {
    "+": (ast.Add, "add"),
    "-": (ast.Sub, "sub"),
    "*": (ast.Mult, "mul"),
    "/": (ast.Div, "div"),
    "==": (ast.Eq, "eq"),
    "!=": (ast.NotEq, "ne"),
    "<": (ast.Lt, "lt"),
    "<=": (ast.LtE, "le"),
    ">": (ast.Gt, "gt"),
    ">=": (ast.GtE, "ge"),
}
_BY_NODE = dict(_OPERATORS.values())


def _term_of(node: ast.expr) -> Term:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.Name(id=name):
            return name[1:]
        case ast.List(elts=items):
            return [_term_of(item) for item in items]
        case ast.UnaryOp(op=sign, operand=operand):
            return ("neg", _term_of(operand)) if isinstance(sign, ast.USub) else _term_of(operand)
        case ast.BinOp(left=left, op=op, right=right):
            return _BY_NODE[type(op)], _term_of(left), _term_of(right)
        case ast.Compare(left=left, ops=[test], comparators=[right]):
            return _BY_NODE[type(test)], _term_of(left), _term_of(right)
        case ast.Call(func=function, args=arguments):
            return _term_of(function), *map(_term_of, arguments)
    raise NotImplementedError(f"cannot read {ast.unparse(node)}")


def read_formula(text: str) -> Assignments:
    """A formula is Python, but for its line breaks, leading zeros, and names such as `lambda`."""
    text = re.sub(r"(?<=[\w.)\]])\s*\n\s*(?=[\w.(\[])", ";", text)
    text = re.sub(r"(?<![\w.])(?=[A-Za-z_])", "_", " ".join(text.split()))
    text = re.sub(r"(?<![\w.])0+(?=\d)", "", text)
    assignments: Assignments = []
    for statement in ast.parse(text).body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                assignments.append((name[1:], _term_of(value)))
            case ast.Expr(value=value):
                assignments.append(("y", _term_of(value)))
    return assignments


def _atom(word: str) -> Term:
    if word.isidentifier():
        return word
    return int(word) if word.lstrip("+-").isdigit() else float(word)


def read_postfix(text: str, arities: Mapping[str, int], inputs: Container[str]) -> Assignments:
    stack: list[Term] = []
    assignments: Assignments = []
    # A name on the stack keeps its value when it is assigned again, so each assignment has its own.
    latest: dict[str, str] = {}
    for word in text.split():
        head, *words = re.split("[:,]", _OPERATORS[word][1] if word in _OPERATORS else word)
        parameters = [_atom(each) for each in words]
        if head.startswith("="):
            latest[head[1:]] = f"{head[1:]}={len(assignments)}"
            assignments.append((latest[head[1:]], stack.pop()))
        elif head not in arities or head in inputs or head in latest:
            stack.append(latest.get(head, _atom(head)))
        else:
            operands = [stack.pop() for _ in range(arities[head])][::-1]
            if parameters and head.startswith(("reduce_", "arg")):
                parameters = [parameters]
            elif head == "iota" and len(parameters) > 2:
                parameters = [parameters[:-1], parameters[-1]]
            stack.append((head, *operands, *parameters))
    results: dict[str, Term] = {**latest, "y": stack[0]} if stack else {**latest}
    # No output takes its name before all are computed, since an input may have that name.
    assignments += [(f"{name}=", term) for name, term in results.items()]
    return assignments + [(name, f"{name}=") for name in results]
