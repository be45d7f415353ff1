/* Runs the simulations of a journey on a worker. */

#pragma once

#include "inspect/travel/journey.h"
#include "shell/jobs.h"

/* From now on, keeps the results of @journey up to date. */
void svl_journey_simulate_on (SvlJourney *journey, SvlJobs *jobs);

gboolean svl_journey_is_simulating_on (SvlJourney *journey, SvlJobs *jobs);
