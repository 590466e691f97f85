:- module(trees,
          [ program_trees/2
          ]).

/** <module> A program's terms as plain data, for comparing programs. Nothing is run

A tree is an integer for a variable, the text of a constant, or [Name|Arguments] for a compound.
Lists, conjunctions and disjunctions are flat: (a, b, c) is [',', a, b, c].
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(findings, [take_findings/1]).
:- use_module(namespace, [new_namespace/1]).
:- use_module(reader, [read_program/3]).

deepest(24).

%!  program_trees(+Text, -Program:list) is det.
%
%   Program is [Clauses, Unreadable], of [Start, End, Tree] and [Start, End] respectively.

program_trees(Text, [Clauses, Unreadable]) :-
    new_namespace(controller),
    read_program(controller, Text, Sources),
    maplist(placed_tree, Sources, Clauses),
    take_findings(Findings),
    findall([Start, End],
            ( member(Finding, Findings),
              _{code: syntax_error, details: Details} :< Finding,
              _{from: Start, to: End} :< Details
            ),
            Unreadable).

placed_tree(source(Term, Positions, _), [Start, End, Tree]) :-
    arg(1, Positions, Start),
    arg(2, Positions, End),
    deepest(Depth),
    tree(Depth, Term, Tree),
    term_variables(Tree, Variables),
    foldl(number_variable, Variables, 0, _).

number_variable(Number, Number, Next) :-
    Next is Number + 1.

tree(Depth, Term, Tree) :-
    (   ( var(Term) ; atom(Term) )
    ->  Tree = Term
    ;   atomic(Term)
    ->  atom_string(Term, Tree)
    ;   Depth > 0,
        parts(Term, Name, Parts)
    ->  Below is Depth - 1,
        Tree = [Name|Trees],
        maplist(tree(Below), Parts, Trees)
    ;   Tree = '...'
    ).

parts(Term, Name, Parts) :-
    compound_name_arguments(Term, Name, Arguments),
    atom(Name),
    (   chains(Name),
        Arguments = [_, _]
    ->  links(Name, Term, Parts, [])
    ;   Parts = Arguments
    ).

chains(',').
chains(;).
chains('[|]').

links(Name, Term, Links, Rest) :-
    (   compound(Term),
        compound_name_arguments(Term, Name, [First, Others])
    ->  (   Name == '[|]'
        ->  Links = [First|Middle]
        ;   links(Name, First, Links, Middle)
        ),
        links(Name, Others, Middle, Rest)
    ;   Links = [Term|Rest]
    ).
