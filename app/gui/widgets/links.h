/* Links in a label that lead somewhere within the window. */

#pragma once

#include <gtk/gtk.h>

typedef void (*SvlFollowFunc) (gpointer owner, const char *uri);

/* Calls @follow just after each click on a link, and so it may change the label's text. GTK
 * crashes if that happens during the click. @owner is a widget around @label. */
void svl_label_follow_links (GtkLabel *label, SvlFollowFunc follow, gpointer owner);
