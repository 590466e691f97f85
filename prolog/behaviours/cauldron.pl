:- module(cauldron, [cauldron/1]).

/** <module> Absorbs ingredients, and acts when they make up a recipe
*/

:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module('../game/entities', [entities_at/3, entity_id/2, exists/1, location/3]).
:- use_module('../game/lifecycle', [destroy/1]).
:- use_module('../game/properties', [spoken_name/2]).
:- use_module('../maze/creation', [create_entity/8]).
:- use_module(mechanisms/behaviour_setup, [configure/2, one_argument_terms/1, skip_id/0]).
:- use_module(mechanisms/callbacks, [call_back_each/1]).
:- use_module(mechanisms/memory).
:- use_module(mechanisms/remarks, [remark/1]).

% A cauldron remembers brew(Names). The game remembers recipes(Waiting, Fired), each oldest first,
% of recipe(Cauldron, Hash, TimesLeft, Goals).

cauldron(create(Id, X, Y, Options)) =>
    create_entity(Id, 'U', object, X, Y, active, cauldron,
                  [ name(cauldron), solid(true), static(true), description(cauldron),
                    appearance(attribs(normal, white, default))
                  ]),
    cauldron(init(Id, Options)).
cauldron(init(Id, Options)) =>
    configure(cauldron, ( one_argument_terms(Options), remember(Id, brew([])), skip_id )).
cauldron(newRecipe(Id, Hash, Times, Goals)) =>
    wait(recipe(Id, Hash, Times, Goals)).
cauldron(hashRecipe(Names, Hash)) =>
    recipe_hash(Names, Hash).
cauldron(destroy(Id)) =>
    forget(Id, brew).
cauldron(destroyAll(Id)) =>
    forget(Id, brew).
cauldron(Id) =>
    recall(Id, brew, brew(Names), Cauldron),
    repeat_recipe(Id, Names),
    location(Cauldron, X, Y),
    entities_at(X, Y, Entities),
    forall(( member(Entity, Entities),
             entity_id(Entity, Other),
             \+ memberchk(Other, [0, Id]),
             exists(Entity)
           ),
           ignore(absorb(Id, Entity))).

recipe_hash(Names, Hash) :-
    length(Names, Length),
    Depth is Length + 1,
    term_hash(Names, Depth, 2147483647, Hash).

recipes(Waiting, Fired) :-
    (   recall_for_game(recipes, Recipes)
    ->  copy_term(Recipes, recipes(Waiting, Fired))
    ;   Waiting = [],
        Fired = []
    ).

wait(Recipe) :-
    recipes(Before, Fired),
    append(Before, [Recipe], Waiting),
    remember_for_game(recipes(Waiting, Fired)).

repeat_recipe(Id, Names) :-
    recipes(Waiting, Fired),
    Recipe = recipe(Id, Hash, _, _),
    (   select(Recipe, Fired, Others)
    ->  remember_for_game(recipes(Waiting, Others)),
        (   recipe_hash(Names, Hash)
        ->  fire(Recipe)
        ;   wait(Recipe)
        )
    ;   true
    ).

absorb(Id, Ingredient) :-
    recall(Id, brew, brew(Before)),
    spoken_name(Ingredient, Name),
    destroy(Ingredient),
    remark('An ingredient sinks into the cauldron.'),
    append(Before, [Name], Names),
    remember(Id, brew(Names)),
    recipe_hash(Names, Hash),
    recipes(Waiting, Fired),
    Recipe = recipe(Id, Hash, Times, _),
    select(Recipe, Waiting, Others),
    !,
    Times =\= 0,
    remember_for_game(recipes(Others, Fired)),
    fire(Recipe).

% A negative count never reaches 0. A recipe that is used up still takes its turn to be examined.
fire(recipe(Id, Hash, Times, Goals)) :-
    (   Times =:= 0
    ->  add_fired(recipe(Id, Hash, 0, Goals))
    ;   Left is Times - 1,
        add_fired(recipe(Id, Hash, Left, Goals)),
        call_back_each(Goals)
    ).

add_fired(Recipe) :-
    recipes(Waiting, Before),
    append(Before, [Recipe], Fired),
    remember_for_game(recipes(Waiting, Fired)).
