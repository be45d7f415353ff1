/* Shorthands for declaring read-only properties and plain signals. Each @name is static. */

#pragma once

#include <glib-object.h>

#define SVL_READABLE (G_PARAM_READABLE | G_PARAM_STATIC_STRINGS)

static inline GParamSpec *
svl_readable_boolean (const char *name)
{
  return g_param_spec_boolean (name, NULL, NULL, FALSE, SVL_READABLE);
}

static inline GParamSpec *
svl_readable_uint (const char *name)
{
  return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0, SVL_READABLE);
}

static inline GParamSpec *
svl_readable_string (const char *name)
{
  return g_param_spec_string (name, NULL, NULL, NULL, SVL_READABLE);
}

static inline GParamSpec *
svl_readable_pointer (const char *name)
{
  return g_param_spec_pointer (name, NULL, NULL, SVL_READABLE);
}

/* A signal of @type that has no arguments and no result. */
static inline guint
svl_plain_signal_new (const char *name, GType type)
{
  return g_signal_new (name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}
