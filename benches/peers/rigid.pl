% Learns the rigid grammar of the terms s(Structure) on standard input, and prints a line a word.
% A structure is a word, f(Functor, Argument) or b(Argument, Functor).
:- initialization(main, main).

main :-
    ht_new(Entries),
    read(First),
    teach_from(First, Entries),
    ht_pairs(Entries, Grammar),
    % One occurs check at the end is cheaper than one in each unification.
    acyclic_term(Grammar),
    numbervars(Grammar, 0, _),
    forall(member(Word-Type, Grammar), format("~w : ~p~n", [Word, Type])).

teach_from(end_of_file, _).
teach_from(s(Structure), Entries) :-
    has_type(Structure, t, Entries),
    read(Next),
    teach_from(Next, Entries).

has_type(f(Functor, Argument), Result, Entries) :-
    !,
    has_type(Functor, right(Result, Wanted), Entries),
    has_type(Argument, Wanted, Entries).
has_type(b(Argument, Functor), Result, Entries) :-
    !,
    has_type(Argument, Wanted, Entries),
    has_type(Functor, left(Result, Wanted), Entries).
has_type(Word, Type, Entries) :-
    (   ht_get(Entries, Word, Entry)
    ->  Type = Entry
    ;   ht_put(Entries, Word, Type)
    ).
