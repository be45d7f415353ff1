/* Asks the person to pick one of a list. */

#pragma once

#include <adwaita.h>

typedef void (*SvlPickedFunc) (gpointer owner, const char *id);

#define SVL_TYPE_OPTIONS (svl_options_get_type ())
G_DECLARE_FINAL_TYPE (SvlOptions, svl_options, SVL, OPTIONS, AdwBin)

SvlOptions *svl_options_new (void);

/* The first one starts picked. @detail may be NULL. */
void svl_options_add (SvlOptions *self, const char *id, const char *title, const char *detail);

/* Puts the floating @self in a question whose way forward is @verb, as svl_ask() does. @picked is
 * called only if they go forward, and @owner, a GObject, is still there. */
void svl_options_ask (SvlOptions *self,
                      GtkWidget *parent,
                      const char *heading,
                      const char *body,
                      const char *verb,
                      SvlPickedFunc picked,
                      gpointer owner);
