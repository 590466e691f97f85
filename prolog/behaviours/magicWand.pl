:- module(magicWand, [magicWand/1, magicWand/5]).

/** <module> A wand that casts spells by name

A maze gives the hash of a spell's name, so that reading the maze does not give the name away.
*/

:- use_module(library(lists), [append/3, member/2]).
:- use_module('../game/actions', [perform/2]).
:- use_module('../game/properties', [invert_colours/1, property/2, set_property/2, solid/1]).
:- use_module('../game/sight', [first_entities/4]).
:- use_module(mechanisms/behaviour_setup, [configure/2, one_argument_terms/1, skip_id/0]).
:- use_module(mechanisms/callbacks, [call_back/2]).
:- use_module(mechanisms/memory, [recall_for_game/2, remember_for_game/1]).
:- use_module(mechanisms/remarks, [remark/1]).
:- use_module(mechanisms/things, [spawn_tool/7]).

magicWand(create(Id, X, Y, Options)) :-
    spawn_tool(magicWand, !, attribs(normal, cyan, default), X, Y, magicWand, Id),
    magicWand(init(Id, Options)).
magicWand(init(Id, Options)) :-
    configure(magicWand,
              ( one_argument_terms(Options),
                skip_id,
                (   memberchk(setStandardSpells(true), Options)
                ->  magicWand(setStandardSpells(Id))
                ;   true
                )
              )).
magicWand(newSpell(Id, Hash, Arity, Goal)) :-
    add_spell(spell(Id, Hash, Arity, maze(Goal))).
magicWand(setStandardSpells(_)) :-
    forall(member(Name-Effect, [flIpEnDO-push, aLoHoM0rA-open]),
           ( spell_hash(Name, Hash), add_spell(spell(_, Hash, 1, standard(Effect))) )).
magicWand(hashSpellName(Name, Hash)) :-
    spell_hash(Name, Hash).
magicWand(destroy(_)).
magicWand(destroyAll(_)).

spell_hash(Name, Hash) :-
    term_hash(Name, 1, 2147483647, Hash).

spells(Spells) :-
    (   recall_for_game(spells, spells(Known))
    ->  Spells = Known
    ;   Spells = []
    ).

add_spell(Spell) :-
    spells(Before),
    append(Before, [Spell], Spells),
    remember_for_game(spells(Spells)).

magicWand(Wand, User, X, Y, How) :-
    spells(Spells),
    (   How =.. [Name, Direction],
        spell_hash(Name, Hash),
        member(Spell, Spells),
        copy_term(Spell, spell(Wand, Hash, 1, Effect))
    ->  cast(Effect, Wand, User, X, Y, Direction)
    ;   remark('The wand does nothing.')
    ).

cast(maze(Goal), Wand, User, X, Y, Direction) :-
    call_back(Goal, [Wand, User, X, Y, [Direction]]).
cast(standard(push), _, _, X, Y, Direction) :-
    first_entities(X, Y, Direction, Entities),
    forall(( member(Entity, Entities),
             \+ property(Entity, pushable(false)),
             \+ property(Entity, avoid_magic(true))
           ),
           perform(Entity, move(Direction))).
cast(standard(open), _, _, X, Y, Direction) :-
    (   first_entities(X, Y, Direction, [Entity|_]),
        solid(Entity),
        property(Entity, magic_locked(true)),
        \+ property(Entity, avoid_magic(true))
    ->  set_property(Entity, solid(false)),
        set_property(Entity, magic_locked(false)),
        ignore(invert_colours(Entity)),
        remark('The magic lock gives way.')
    ;   remark('The spell finds no lock to open.')
    ).
