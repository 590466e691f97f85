/* What runs beside the original PLMan: the controller's side of our engine, and the driver. */

:- set_prolog_flag(optimise, true).

% First, so that its sensors take the place of those in sensors.pl.
:- use_module(original_sensors, []).
:- use_module(driver, []).
