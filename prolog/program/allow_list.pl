:- module(allow_list,
          [ plain/2,
            higher_order/3,
            guarded/3
          ]).

/** <module> The Prolog that a controller or a maze may use

Before adding a predicate to plain/2, check that it calls no goal, evaluates no arithmetic (which
could read the clock or the maze's random numbers), changes no term in place, touches no stream and
keeps no state. The tests call each one behind the operating-system wall.
*/

:- use_module(library(aggregate), []).
:- use_module(library(apply), []).
:- use_module(library(assoc), []).
:- use_module(library(dif), []).
:- use_module(library(heaps), []).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), []).
:- use_module(library(ordsets), []).
:- use_module(library(pairs), []).
:- use_module(library(rbtrees), []).
:- use_module(library(solution_sequences), []).
:- use_module(library(sort), []).
:- use_module(library(ugraphs), []).
:- use_module(guarded_arithmetic, [arithmetic_goal/3]).
:- use_module(guarded_control, [control_goal/3]).
:- use_module(guarded_database, [database_goal/3]).
:- use_module(guarded_solutions, [solutions_goal/3]).
:- use_module(guarded_text, [text_goal/3]).

term_expansion(plain_in(Module, Indicators), Facts) :-
    findall(plain(Head, Module),
            ( member(Name/Arity, Indicators), functor(Head, Name, Arity) ),
            Facts).
term_expansion(higher_order_in(Module, Templates), Facts) :-
    findall(higher_order(Head, Module, Kinds),
            ( member(Template, Templates),
              Template =.. [Name|Kinds],
              length(Kinds, Arity),
              functor(Head, Name, Arity)
            ),
            Facts).

%!  plain(?Head, ?Module) is nondet.
%
%   Harmless, whatever its arguments.

plain_in(system,
         [ true/0, fail/0, false/0, repeat/0,
           (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2, (=@=)/2, (\=@=)/2,
           (?=)/2, compare/3, unify_with_occurs_check/2, subsumes_term/2,
           var/1, nonvar/1, atom/1, number/1, atomic/1, compound/1, callable/1, is_list/1,
           integer/1, float/1, rational/1, string/1, ground/1, cyclic_term/1, acyclic_term/1,
           functor/3, arg/3, (=..)/2, compound_name_arity/3, compound_name_arguments/3,
           copy_term/2, duplicate_term/2, term_variables/2, numbervars/3, term_hash/2, term_hash/4,
           between/3, succ/2, plus/3, divmod/4,
           length/2, memberchk/2, sort/2, sort/4, msort/2, keysort/2,
           atom_codes/2, atom_chars/2, char_code/2, atom_length/2, atom_number/2, atom_string/2,
           number_codes/2, number_chars/2, number_string/2, name/2, atom_concat/3, sub_atom/5,
           atomic_list_concat/2, atomic_list_concat/3, upcase_atom/2, downcase_atom/2,
           char_type/2, code_type/2, string_chars/2, string_codes/2, string_code/3,
           string_concat/3, string_length/2, string_lower/2, string_upper/2, sub_string/5,
           split_string/4, text_to_string/2
         ]).
plain_in(lists,
         [ append/2, append/3, clumped/2, delete/3, flatten/2, intersection/3, is_set/1, last/2,
           list_to_set/2, max_member/2, member/2, min_member/2, nextto/3, nth0/3, nth0/4, nth1/3,
           nth1/4, numlist/3, permutation/2, prefix/2, proper_length/2, reverse/2, same_length/2,
           select/3, select/4, selectchk/3, selectchk/4, subset/2, subtract/3, union/3
         ]).
plain_in(pairs,
         [ group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3, pairs_values/2,
           transpose_pairs/2
         ]).
plain_in(ordsets,
         [ list_to_ord_set/2, ord_add_element/3, ord_del_element/3, ord_empty/1,
           ord_intersection/3, ord_memberchk/2, ord_subset/2, ord_subtract/3, ord_union/2,
           ord_union/3, ord_disjoint/2, ord_intersect/2, ord_selectchk/3, ord_seteq/2,
           ord_symdiff/3, is_ordset/1
         ]).
plain_in(assoc,
         [ assoc_to_keys/2, assoc_to_list/2, assoc_to_values/2, del_assoc/4, del_max_assoc/4,
           del_min_assoc/4, empty_assoc/1, gen_assoc/3, get_assoc/3, list_to_assoc/2, max_assoc/3,
           min_assoc/3, put_assoc/4, get_assoc/5, ord_list_to_assoc/2
         ]).
plain_in(rbtrees,
         [ list_to_rbtree/2, rb_del_max/4, rb_del_min/4, rb_delete/3, rb_delete/4, rb_empty/1,
           rb_in/3, rb_insert/4, rb_insert_new/4, rb_keys/2, rb_lookup/3, rb_max/3, rb_min/3,
           rb_new/1, rb_size/2, rb_update/4, rb_update/5, rb_visit/2
         ]).
plain_in(ugraphs,
         [ add_edges/3, add_vertices/3, del_edges/3, del_vertices/3, edges/2, neighbors/3,
           neighbours/3, reachable/3, top_sort/2, transitive_closure/2, transpose_ugraph/2,
           vertices/2, vertices_edges_to_ugraph/3
         ]).
plain_in(heaps,
         [ empty_heap/1, heap_size/2, list_to_heap/2, min_of_heap/3, singleton_heap/3 ]).
plain_in(occurs, [sub_term/2]).
plain_in(dif, [dif/2]).

%!  higher_order(?Head, ?Module, ?Kinds) is nondet.
%
%   Harmless once its goals are compiled. A kind is `?`, or the number of arguments that the goal
%   is called with.

higher_order_in(system,
                [ findall(?, 0, ?), findall(?, 0, ?, ?), findnsols(?, ?, 0, ?), forall(0, 0),
                  ignore(0), once(0)
                ]).
higher_order_in(aggregate, [foreach(0, 0)]).
higher_order_in(assoc, [map_assoc(1, ?), map_assoc(2, ?, ?)]).
higher_order_in(solution_sequences, [distinct(0), distinct(?, 0), order_by(?, 0)]).
higher_order_in(apply,
                [ maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?),
                  foldl(3, ?, ?, ?), foldl(4, ?, ?, ?, ?), convlist(2, ?, ?),
                  include(1, ?, ?), exclude(1, ?, ?), partition(1, ?, ?, ?),
                  partition(2, ?, ?, ?, ?)
                ]).
higher_order_in(lists, [max_member(2, ?, ?), min_member(2, ?, ?)]).
higher_order_in(pairs, [map_list_to_pairs(2, ?, ?)]).
higher_order_in(sort, [predsort(3, ?, ?)]).

%!  guarded(+Goal, +Role, -Safe) is semidet.
%
%   Allowed through a replacement that checks it, or that confines it to the program.

guarded(Goal, Role, Safe) :-
    (   arithmetic_goal(Goal, Role, Safe)
    ;   database_goal(Goal, Role, Safe)
    ;   control_goal(Goal, Role, Safe)
    ;   solutions_goal(Goal, Role, Safe)
    ;   text_goal(Goal, Role, Safe)
    ),
    !.
