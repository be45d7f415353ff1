/* Where the player is likely to go, from the world's doors and the moves seen so far. */

#pragma once

#include "scenes/world.h"

typedef struct _SvlForecast SvlForecast;

/* @world must outlive it. */
SvlForecast *svl_forecast_new (const SvlWorld *world);
void svl_forecast_free (SvlForecast *forecast);

/* Learns that the player goes from where they were to @scene, through a door or not. */
void svl_forecast_move (SvlForecast *forecast, guint scene);

/* Puts the player in @scene, or with SVL_NO_SCENE nowhere, and learns nothing from it. */
void svl_forecast_place (SvlForecast *forecast, guint scene);

/* Where the likeliest door of the player's scene leads, with a @rank of 0, and so on for the
 * others. Among doors that are as likely, sure ones come before guesses, and then the first listed.
 */
guint svl_forecast_get_likely_neighbour (const SvlForecast *forecast, guint rank);

/* The visits to @scene to expect in the next few moves, where sooner ones count for more. */
double svl_forecast_get_demand (SvlForecast *forecast, guint scene);
