/* The objects that the views of one window share beside the save, such as the queue of edits, the
 * analysis of references or a trace. Each is found by its type. */

#pragma once

#include "shell/session.h"

/* Keeps a reference on @object for as long as @session lives, so it must not keep one in return.
 * If it is an SvlAddin, attach it while its view is constructed. */
void svl_service_attach (SvlSession *session, gpointer object);

/* The attached object of @type, or NULL. */
gpointer svl_service_lookup (SvlSession *session, GType type);

/* Goes through those of @type in the order that they were attached. @cursor starts at 0. */
gpointer svl_service_next (SvlSession *session, GType type, guint *cursor);
