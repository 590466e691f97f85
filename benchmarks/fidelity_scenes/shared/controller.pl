% Meddles at random with whatever is near, and prints every sensor so that those are compared too.
:- use_module('pl-man-game/main').

do(Action) :-
    findall(D-W, see(normal, D, W), Near),
    findall(D-L, see(list, D, L), Far),
    findall(H, ( member(H, [appearance(_), name(_)]), havingObject(H) ), Held),
    hear(list, Sounds),
    print([Near, Far, Held, Sounds]),
    findall(A, ( urge(Weight, A), between(1, Weight, _) ), Actions),
    random_member(Action, Actions).

urge(8, move(D))        :- side(D), \+ ( see(normal, D, W), memberchk(W, ['#', 'E', *, >]) ).
urge(1, move(D))        :- side(D).
urge(4, move(none)).
urge(30, get(D))        :- \+ havingObject, thing(D).
urge(1, get(D))         :- side(D).
urge(20, use(D))        :- havingObject, thing(D).
urge(2, use(D))         :- havingObject, side(D).
urge(N, use(Spell, D))  :- spell_weight(N), side(D), member(Spell, [flIpEnDO, aLoHoM0rA, zap]).
urge(6, drop(D))        :- havingObject, thing(D).
urge(20, drop(D))       :- havingObject, side(D), see(normal, D, 'U').
urge(1, drop(D))        :- havingObject, side(D).
urge(1, Odd) :-
    random_member(Odd, [say(hello), say(7), use(_), use(none), move(_), jump]).

spell_weight(6) :- havingObject(appearance(!)), !.
spell_weight(1) :- havingObject, random(8) =:= 0.

side(up). side(right). side(down). side(left).

thing(D) :- side(D), see(normal, D, W), \+ memberchk(W, ['#', '.', ' ']).
