/* Widgets that follow a label, so that code sets the text and nothing else. Each binding lasts as
 * long as both of its widgets. */

#pragma once

#include <gtk/gtk.h>

/* @widget, which may be @label itself, is hidden while @label is empty. */
void svl_show_while_text (gpointer widget, GtkLabel *label);

/* @field has the style of an error while @label says what is wrong with it. */
void svl_flag_while_text (gpointer field, GtkLabel *label);

void svl_set_css_class (gpointer widget, const char *name, gboolean has_it);
