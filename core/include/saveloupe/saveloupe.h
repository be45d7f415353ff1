/* The whole public interface of libsaveloupe. */

#pragma once

#include <saveloupe/error.h>
