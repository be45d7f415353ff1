/* Each command is defined in the file of its name, and listed in main.c. */

#pragma once

#include "cli.h"
