// Package model is the plain data that the parts of a cabinet share: Settings, Mode, View and Event.
//
// Package arcade gives these types their public names, so every exported field and method here is promised for good.
package model
