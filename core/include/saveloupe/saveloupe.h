/* The whole public interface of libsaveloupe. */

#pragma once

#include <saveloupe/clock.h>
#include <saveloupe/error.h>
#include <saveloupe/scenes.h>
#include <saveloupe/trace.h>
#include <saveloupe/world.h>
